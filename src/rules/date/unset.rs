use crate::rules::prelude::*;

/// Reports a date that stands for "unknown", with a fix that drops it where it is optional.
pub fn report(node: Node, message: String, findings: &mut Findings) {
    let is_required = node.kind() == Kind::NewsDate;
    let help = if is_required {
        "give the article's real date"
    } else {
        "leave the element out when the date is not known"
    };
    findings
        .add(node.value_span(), message, help)
        .label("never set")
        .fix(Safety::Unsafe, if is_required { None } else { node.removal() });
}
