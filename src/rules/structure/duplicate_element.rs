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
.only_if(|chunk, _| chunk.summary.has(Anomaly::OddChildren))
.page(include_str!("../../../rules/structure/duplicate-element.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let mut seen = 0;
    let mut repeated = 0;
    for child in node.children() {
        repeated |= seen & child.kind().bit();
        seen |= child.kind().bit();
    }
    if repeated == 0 {
        return;
    }
    for &(kind, occurs) in node.kind().shape().children {
        if occurs != Occurs::Many
            && repeated & kind.bit() != 0
            && let Some(first) = node.child(kind)
        {
            node.all(kind).skip(1).for_each(|repeat| report(node, [first, repeat], file, findings));
        }
    }
}

fn report(parent: Node, [first, repeat]: [Node; 2], file: &File, findings: &mut Findings) {
    // With several URLs in one parent, the repeat may belong to the second URL, so the fix keeps
    // it.
    let has_several_urls = parent
        .children()
        .take(1000)
        .filter(|child| child.kind().is_loc() || child.kind() == Kind::ImageLoc)
        .nth(1)
        .is_some();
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
        .group_by(repeat.kind())
        .related("the first one", file.file_span(first.name_span()))
        .fix(
            Safety::Safe,
            if repeat.written() == first.written() && (repeat.kind().is_loc() || !has_several_urls)
            {
                repeat.removal()
            } else {
                None
            },
        );
}

#[test]
fn cases() {
    Cases::of(&RULE).pass(&["<video:tag>a</video:tag><video:tag>a</video:tag>"]).fail(&[
        "<priority>1</priority><priority>1</priority>",
        "<priority>1</priority><priority>0</priority>",
        "<loc>https://www.example.com/a</loc><priority>1</priority><loc>https://www.example.com/b</loc><priority>1</priority>",
    ]);
}
