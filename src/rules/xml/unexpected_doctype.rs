use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("unexpected-doctype", &[Check::Fault(check)])
    .page(include_str!("../../../rules/xml/unexpected-doctype.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if fault.kind == FaultKind::Doctype && !file.document.format.is_feed() {
        findings.add(
            fault.span,
            "the file has a document type declaration, which a sitemap does not take",
            "remove it: crawlers do not load it, or expand its entities",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::PROLOG)
        .pass(&["<!-- <!DOCTYPE urlset> -->"])
        .fail(&["<!DOCTYPE urlset>"]);
}
