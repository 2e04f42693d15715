use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::hint("missing-robots-sitemap", &[Check::Robots(absent), Check::Fault(misspelled)])
        .harm(Harm::HidesPages)
        .page(include_str!("../../../rules/robots/missing-robots-sitemap.md"));

fn absent(file: &File, findings: &mut Findings) {
    if file.document.has_fault(|kind| *kind == FaultKind::RobotsAsHtml) {
        findings.add(
            Span::FILE,
            "robots.txt is an HTML page, and so names no sitemap",
            "serve a text file there: a catch-all route or an error page is answering in its place",
        );
    } else if file.document.entries().next().is_none()
        && !file.text().is_empty()
        && !file
            .document
            .has_fault(|kind| matches!(kind, FaultKind::Template | FaultKind::GluedSitemapLine))
    {
        findings.add(
            Span::FILE,
            "robots.txt names no sitemap",
            "add a line such as `Sitemap: https://www.example.com/sitemap.xml`",
        );
    }
}

fn misspelled(fault: &Fault, file: &File, findings: &mut Findings) {
    if let FaultKind::RobotsTypo { meant: "Sitemap" } = fault.kind {
        findings
            .add(
                fault.span,
                format!("not every crawler understands {}", file.quote(fault.span)),
                "write `Sitemap`",
            )
            .label("misspelled");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("robots.txt")
        .pass(&["sitemap:https://www.example.com/sitemap.xml"])
        .fail(&[
            "# Sitemap: https://www.example.com/sitemap.xml",
            "Site-map: https://www.example.com/sitemap.xml",
            "<!DOCTYPE html><title>App</title>",
        ]);
}
