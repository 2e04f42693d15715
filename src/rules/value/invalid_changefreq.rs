use crate::rules::prelude::*;
use crate::value::{FREQUENCIES, spelling};

pub const RULE: Rule =
    Rule::error("invalid-changefreq", &[Check::Node(&[Kind::ChangeFreq], check)])
        .fix(Safety::Safe)
        .only_if(|chunk, _| chunk.summary.has(Anomaly::OddWord))
        .page(include_str!("../../../rules/value/invalid-changefreq.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(value) = node.value().filter(|value| !FREQUENCIES.contains(value)) else { return };
    let span = node.value_span();
    let message = format!("{} is not a change frequency", node.quoted());
    match spelling::closest(value, FREQUENCIES) {
        Some(meant) if meant.eq_ignore_ascii_case(value) => findings
            .add(span, message, format!("write `{meant}`, in lower case"))
            .group_by(value)
            .fix(Safety::Safe, node.edit_value(meant)),
        Some(meant) => findings
            .add(span, message, format!("did you mean `{meant}`?"))
            .group_by(value)
            .fix(Safety::Unsafe, node.edit_value(meant)),
        None => findings
            .add(
                span,
                message,
                format!("use one of `{}`, or leave the element out", FREQUENCIES.join("`, `")),
            )
            .group_by(value),
    };
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<changefreq>{}</changefreq>")
        .pass(&["never", "always"])
        .fail(&["Daily", "dayly", "biweekly"]);
}
