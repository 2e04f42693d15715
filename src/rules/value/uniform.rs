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
    let digits = |node: Node<'a>| node.text().trim_end_matches('0').trim_end_matches('.');
    let is_same = |entry: Node<'a>| {
        entry.child(Kind::Priority).is_some_and(|other| digits(other) == digits(first))
    };
    let is_long = file.document.entries().nth(FEWEST_ENTRIES - 1).is_some();
    (is_long && file.document.entries().all(is_same)).then_some(first)
}
