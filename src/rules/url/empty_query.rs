use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("empty-query", &[Check::Node(Kind::LINKS, check)])
    .fix(Safety::Unsafe)
    .only_if(|chunk, _| chunk.summary.has_mark(Mark::Parameters))
    .page(include_str!("../../../rules/url/empty-query.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(query) =
        node.url_with(Mark::Parameters).and_then(Url::query).filter(|query| query.is_empty())
    {
        let mark = Span::at(query.start() - 1, 1);
        findings
            .add(
                node.span_of(mark),
                format!("{} has a `?` and no query", node.quoted()),
                "write the `?` only when there are parameters: with it this is another URL",
            )
            .fix(Safety::Unsafe, node.edit(mark, ""));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://www.example.com/a?b", "https://www.example.com/a?b=?"])
        .fail(&["https://www.example.com/a?", "https://www.example.com/?#top"]);
}
