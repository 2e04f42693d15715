use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("limit-exceeded", &[Check::Fault(check)])
    .page(include_str!("../../../rules/file/limit-exceeded.md"));

fn check(fault: &Fault, _: &File, findings: &mut Findings) {
    if let FaultKind::Limit(limit) = fault.kind {
        let (most, counted) = limit.describe();
        let message =
            format!("the file was not read: it has more than {} {counted}", thousands(most));
        findings.add(
            fault.span,
            message,
            "no real sitemap comes near this, so look for a loop in what writes it",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&["/sitemap.xml <urlset a='{a * 32000}'/>"])
        .fail(&["/sitemap.xml <urlset a='{a * 33000}'/>"]);
}
