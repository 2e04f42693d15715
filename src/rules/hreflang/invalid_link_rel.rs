use crate::rules::prelude::*;
use crate::value::spelling;

pub const RULE: Rule = Rule::error("invalid-link-rel", &[Check::Node(&[Kind::Rel], check)])
    .fix(Safety::Safe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddWord))
    .page(include_str!("../../../rules/hreflang/invalid-link-rel.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(rel) =
        node.value().filter(|rel| *rel != "alternate" && !rel.eq_ignore_ascii_case("alternate"))
    {
        findings
            .add(
                node.value_span(),
                format!("an hreflang link has `rel` {}", node.quoted()),
                "write `rel=\"alternate\"`",
            )
            .fix(
                Safety::Safe,
                if spelling::is_typo(rel, "alternate") {
                    node.edit_value("alternate")
                } else {
                    None
                },
            );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<xhtml:link rel='{}' hreflang='en' href='https://www.example.com/'/>")
        .pass(&["alternate"])
        .fail(&["alternative", "canonical"]);
}
