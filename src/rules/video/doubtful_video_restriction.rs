use super::words::words;
use crate::rules::prelude::*;
use crate::value::language::two_letter_country;

pub const RULE: Rule =
    Rule::warning("doubtful-video-restriction", &[Check::Node(&[Kind::Restriction], check)])
        .fix(Safety::Safe)
        .page(include_str!("../../../rules/video/doubtful-video-restriction.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.reading() == Reading::Empty
        && node.child(Kind::Relationship).and_then(Node::value) == Some("allow")
    {
        findings
            .add(
                node.name_span(),
                "the video is allowed in no country",
                "list the countries, or remove the element to show it everywhere",
            )
            .label("an empty list");
    }
    let mut countries =
        words(node).filter_map(|(word, span)| Some((word, span, two_letter_country(word)?)));
    if let Some((word, span, code)) = countries.find(|(word, _, code)| word != code) {
        findings
            .add(
                node.span_of(span),
                format!("`{word}` is not a code of two capitals"),
                format!("write `{code}`"),
            )
            .fix(Safety::Safe, node.edit(span, code));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:restriction relationship='allow'>{}</video:restriction>")
        .pass(&["GB US"])
        .fail(&["gb", "GBR"]);
}
