use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("unknown-attribute", &[Check::Fault(check)])
    .page(include_str!("../../../rules/structure/unknown-attribute.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if let FaultKind::UnknownAttribute { parent } = fault.kind {
        let message =
            format!("`{}` has no attribute {}", parent.usual_name(), file.quote(fault.span));
        findings
            .add(fault.span, message, "remove it; a sitemap's values go in child elements")
            .group_by(fault.span.of(file.text()));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<url xmlns:a='urn:a'><loc>https://www.example.com/</loc></url>"])
        .fail(&["<url id='1'><loc>https://www.example.com/</loc></url>"]);
}
