use super::editing;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("double-slash", &[Check::Node(Kind::LINKS, check)])
    .fix(Safety::Unsafe)
    .only_if(|chunk, _| chunk.summary.has_mark(Mark::DoubleSlash))
    .page(include_str!("../../../rules/url/double-slash.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(url) = node.url_with(Mark::DoubleSlash) else { return };
    let path = url.path().as_bytes();
    // The slashes of a URL that is nested in the path belong there.
    let is_extra =
        |&index: &usize| path[index - 1..=index] == *b"//" && !path[..index - 1].ends_with(b":");
    let extras =
        || (1..path.len()).filter(is_extra).map(|index| Span::at(url.path_start() + index, 1));
    if let Some(first) = extras().next() {
        let help = "write one slash: the generator's site URL probably ends in a slash, and the \
                    path starts with another";
        findings
            .add(
                node.span_of(Span::at(first.start() - 1, 2)),
                format!("{} has `//` in its path", node.quoted()),
                help,
            )
            .fix(Safety::Unsafe, editing::replace_all(node, extras().map(|slash| (slash, ""))));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&[
            "https://www.example.com/a/b",
            "https://www.example.com/?to=//a",
            "https://www.example.com/archive/https://a.test/",
        ])
        .fail(&["https://www.example.com//a", "https://www.example.com/a///b//"]);
}
