use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("served-template", &[Check::Fault(check)])
    .page(include_str!("../../../rules/file/served-template.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if fault.kind == FaultKind::Template && file.context.is_served {
        let help =
            "publish what the generator builds from it: the source file is being deployed as it is";
        findings
            .add(fault.span, "the server sends a template that was never rendered", help)
            .label("template syntax");
    }
}
