use super::required::missing;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error(
    "missing-attribute",
    &[Check::Node(&[Kind::Alternate, Kind::Restriction, Kind::Platform], check)],
)
.only_if(|chunk, _| chunk.summary.has(Anomaly::OddChildren))
.page(include_str!("../../../rules/structure/missing-attribute.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    for kind in missing(node, node.kind().shape().attributes) {
        let help = match kind {
            Kind::Relationship => "add `relationship=\"allow\"` or `relationship=\"deny\"`",
            _ => "an alternate needs all of `rel=\"alternate\"`, `hreflang` and `href`",
        };
        findings
            .add(
                node.name_span(),
                format!("{} has no `{}` attribute", node.name(), kind.shape().name),
                help,
            )
            .group_by(kind);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE).pass(&["<video:platform relationship='allow'>tv</video:platform>"]).fail(&[
        "<video:platform>tv</video:platform>",
        "<xhtml:link rel='alternate' hreflang='en'/>",
    ]);
}
