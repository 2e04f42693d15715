use crate::rules::prelude::*;

/// Fewer entries than this may agree by chance.
const FEWEST_ENTRIES: usize = 5;

/// The first entry's priority, when every entry of a long enough file has the same.
pub fn priority<'a>(file: &File<'a>) -> Option<Node<'a>> {
    let first = file
        .document
        .entries()
        .next()?
        .child(Kind::Priority)
        .filter(|node| node.decimal().is_some())?;
    let number = |node: Node| node.text().parse::<f64>().ok();
    let is_same = |entry: Node<'a>| {
        entry.child(Kind::Priority).is_some_and(|other| number(other) == number(first))
    };
    let is_long = file.document.entries().nth(FEWEST_ENTRIES - 1).is_some();
    (is_long && file.document.entries().all(is_same)).then_some(first)
}

#[test]
fn priorities_are_compared_as_numbers() {
    let entries = |priorities: [&str; 5]| {
        let entry = |(page, priority)| {
            format!(
                "<url><loc>https://www.example.com/{page}</loc><priority>{priority}</priority></url>"
            )
        };
        priorities.iter().enumerate().map(entry).collect::<String>()
    };
    Cases::of(&super::uniform_priority::RULE)
        .named("spellings")
        .pass(&[&entries(["0.5", "0.5", "0.5", "0.5", "0.05"])])
        .fail(&[&entries(["0.5", ".5", "0.50", "+0.5", "0.5"])]);
}
