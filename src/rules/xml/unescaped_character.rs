use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("unescaped-character", &[Check::Node(Kind::LOCS, check)])
    .page(include_str!("../../../rules/xml/unescaped-character.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let span = node.value_span();
    if file.document.format != FileFormat::Text
        && node.url().is_some()
        && !node.content_span().of(file.text()).contains("<![CDATA[")
        && let Some(offset) = span.of(file.text()).find('\'')
    {
        findings.add(
            Span::at(span.start() + offset, 1),
            "`'` is not escaped",
            "write `&apos;`, as the protocol asks",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://www.example.com/it&apos;s", "https://www.example.com/it%27s"])
        .fail(&["https://www.example.com/it's"]);
}
