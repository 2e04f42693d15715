use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("unknown-namespace", &[Check::Fault(check)])
    .page(include_str!("../../../rules/xml/unknown-namespace.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if let FaultKind::UnknownNamespace(uri) = &fault.kind {
        let message = format!(
            "{} is in the namespace {}, which search engines do not read",
            file.quote(fault.span),
            quote(uri)
        );
        findings
            .add_about_file(
                fault.span,
                message,
                "remove these elements, unless another reader needs them",
            )
            .group_by(uri)
            .label("first used here");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<priority xmlns:a='urn:a'>1</priority>"])
        .fail(&["<a:b xmlns:a='urn:a'/>"]);
}
