use super::order;
use crate::rules::prelude::*;
use itertools::Itertools;

pub const RULE: Rule = Rule::hint(
    "wrong-extension-order",
    &[Check::Node(&[Kind::Image, Kind::Video, Kind::News, Kind::Publication], check)],
)
.fix(Safety::Safe)
.only_if(|chunk, _| chunk.summary.has(Anomaly::OddChildren))
.page(include_str!("../../../rules/structure/wrong-extension-order.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let help = |parent: Kind| {
        format!(
            "the schema's order is {}",
            parent.children().map(|kind| kind.shape().name).join(", ")
        )
    };
    order::check(
        node,
        findings,
        |kind| node.kind().children().position(|child| child == kind),
        help,
    );
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<video:duration>1</video:duration><video:rating>1</video:rating>"])
        .fail(&["<video:rating>1</video:rating><video:duration>1</video:duration>"]);
}
