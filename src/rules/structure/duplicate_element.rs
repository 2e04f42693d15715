use crate::model::Occurs;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error(
    "duplicate-element",
    &[Check::Where(
        |kind| kind.shape().children.iter().any(|&(_, occurs)| occurs != Occurs::Many),
        check,
    )],
)
.fix(Safety::Safe)
.page(include_str!("../../../rules/structure/duplicate-element.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let mut seen = 0;
    for child in node.children() {
        let bit = child.kind().bit();
        if seen & bit != 0
            && matches!(node.kind().allows(child.kind()), Some(Occurs::Once | Occurs::Optional))
        {
            report(node, child, file, findings);
        }
        seen |= bit;
    }
}

fn report(parent: Node, repeat: Node, file: &File, findings: &mut Findings) {
    let Some(first) = parent.child(repeat.kind()) else { return };
    let help = if repeat.kind().is_loc() {
        "give each URL an entry of its own"
    } else {
        "keep one of them"
    };
    findings
        .add(
            repeat.name_span(),
            format!("{} has more than one {}", parent.name(), repeat.name()),
            help,
        )
        .related("the first one", file.spot(first.name_span()))
        .fix(Safety::Safe, repeat.removal().filter(|_| repeat.written() == first.written()));
}
