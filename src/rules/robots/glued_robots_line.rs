use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("glued-robots-line", &[Check::Fault(check)])
    .harm(Harm::HidesPages)
    .page(include_str!("../../../rules/robots/glued-robots-line.md"));

fn check(fault: &Fault, _: &File, findings: &mut Findings) {
    if fault.kind == FaultKind::GluedSitemapLine {
        findings.add(
            fault.span,
            "`Sitemap:` is glued to the line before it, so crawlers understand neither",
            "start a new line here: it was appended to a file with no final line end",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("robots.txt")
        .pass(&["# Sitemap: https://www.example.com/sitemap.xml"])
        .fail(&["Allow: /Sitemap: https://www.example.com/sitemap.xml"]);
}
