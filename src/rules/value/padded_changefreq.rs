use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("padded-changefreq", &[Check::Node(&[Kind::ChangeFreq], check)])
        .fix(Safety::Safe)
        .yields_to(&[&super::invalid_changefreq::RULE])
        .only_if(|chunk, _| chunk.summary.has(Anomaly::Padded))
        .page(include_str!("../../../rules/value/padded-changefreq.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.value().is_some_and(|value| value.len() != node.padded_text().len()) {
        findings
            .add(
                node.content_span(),
                format!("{} has whitespace around it", node.quoted()),
                "remove the whitespace: unlike other values, `changefreq` is not trimmed",
            )
            .fix(Safety::Safe, node.trimming().unwrap_or_default());
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<changefreq>{}</changefreq>")
        .pass(&["daily"])
        .fail(&["\tdaily", "daily\t"]);
}
