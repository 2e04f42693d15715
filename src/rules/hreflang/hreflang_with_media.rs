use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("hreflang-with-media", &[Check::Node(&[Kind::LinkMedia], check)])
        .page(include_str!("../../../rules/hreflang/hreflang-with-media.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    findings.add(
        node.name_span(),
        "the link has both `hreflang` and `media`",
        "use one link for the language and another for the mobile version",
    );
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<xhtml:link rel='alternate' href='https://www.example.com/' {}/>")
        .pass(&["media='print'"])
        .fail(&["media='print' hreflang='en'"]);
}
