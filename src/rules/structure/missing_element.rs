use super::required::missing;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error(
    "missing-element",
    &[Check::Node(&[Kind::Image, Kind::Video, Kind::News, Kind::Publication], check)],
)
.only_if(|chunk, _| chunk.summary.has(Anomaly::OddChildren))
.page(include_str!("../../../rules/structure/missing-element.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    for kind in missing(node, node.kind().shape().children) {
        let name = kind.usual_name();
        findings
            .add(
                node.name_span(),
                format!("{} has no `{name}`", node.name()),
                format!("add `<{name}>`: Google drops the block without it"),
            )
            .group_by(kind);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<image:image><image:loc>https://www.example.com/a.png</image:loc></image:image>"])
        .fail(&["<image:image/>", "<video:video><video:title>A</video:title></video:video>"]);
}
