use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("dot-segment", &[Check::Node(Kind::LINKS, check)])
    .only_if(|chunk, _| chunk.summary.has_mark(Mark::LeadingDot))
    .page(include_str!("../../../rules/url/dot-segment.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(url) = node.url_with(Mark::LeadingDot) else { return };
    let mut dots = url
        .path()
        .match_indices("/.")
        .map(|(offset, _)| (offset + 1, url.path()[offset + 1..].split('/').next()));
    if let Some((offset, Some(segment))) =
        dots.find(|(_, segment)| matches!(segment, Some("." | "..")))
    {
        let span = node.span_of(Span::at(url.path_start() + offset, segment.len()));
        findings.add(
            span,
            format!("{} has `{segment}` in its path", node.quoted()),
            "list the URL that it resolves to",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&[
            "https://www.example.com/a.b/..c",
            "https://www.example.com/.well-known/a",
            "https://www.example.com/a?b=../c",
        ])
        .fail(&[
            "https://www.example.com/a/./b",
            "https://www.example.com/a/../b",
            "https://www.example.com/a/..",
        ]);
}
