use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("video-title-too-long", &[Check::Node(&[Kind::VideoTitle], check)])
        .page(include_str!("../../../rules/video/video-title-too-long.md"));

const MOST_CHARACTERS: usize = 100;

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(length) = node.length_past(MOST_CHARACTERS) {
        findings.add(
            node.value_span(),
            format!(
                "the title has {}, over the schema's {MOST_CHARACTERS}",
                count(length, "character")
            ),
            "shorten it, and put the rest in the description",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:title>{}</video:title>")
        .pass(&["{é * 100}", "{&amp; * 100}"])
        .fail(&["{é * 101}"]);
}
