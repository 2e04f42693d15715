use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("stray-text", &[Check::Fault(check)])
    .page(include_str!("../../../rules/structure/stray-text.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if let FaultKind::StrayText { parent } = fault.kind {
        let message = format!("stray text {} in `{}`", file.quote(fault.span), parent.usual_name());
        findings.add(fault.span, message, "remove it, or put it in the element that it belongs to");
    }
}
