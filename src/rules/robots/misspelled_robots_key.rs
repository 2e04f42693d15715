use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("misspelled-robots-key", &[Check::Fault(check)])
    .yields_to(&[&super::missing_robots_sitemap::RULE])
    .page(include_str!("../../../rules/robots/misspelled-robots-key.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if let FaultKind::RobotsTypo { meant } = fault.kind {
        findings.add(
            fault.span,
            format!(
                "Google takes {} for `{meant}:`, and other crawlers may not",
                file.quote(fault.span)
            ),
            format!("write `{meant}:`"),
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("robots.txt")
        .pass(&["DISALLOW: /b"])
        .fail(&["Dissallow: /b", "Disallow /b"]);
}
