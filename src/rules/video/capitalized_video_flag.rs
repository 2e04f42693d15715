use super::words::{CAPITALIZED_FLAGS, FLAGS};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("capitalized-video-flag", &[Check::Node(FLAGS, check)])
    .fix(Safety::Safe)
    .page(include_str!("../../../rules/video/capitalized-video-flag.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(value) = node.value().filter(|value| CAPITALIZED_FLAGS.contains(value)) {
        let lower = value.to_ascii_lowercase();
        findings
            .add(
                node.value_span(),
                format!("`{value}` is not in lower case"),
                format!("write `{lower}`"),
            )
            .fix(Safety::Safe, node.edit_value(&lower));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:live>{}</video:live>")
        .pass(&["yes", "true"])
        .fail(&["Yes", "NO"]);
}
