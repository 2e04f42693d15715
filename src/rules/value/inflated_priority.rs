use super::uniform;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("inflated-priority", &[Check::Fact(check)])
    .page(include_str!("../../../rules/value/inflated-priority.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::NoLowerPriority = fact.kind
        && let Some(first) = uniform::priority(file)
    {
        let help = "keep 1.0 for the few pages that matter most, or leave priority out: it does \
                    not raise a site against others";
        findings.add_about_file(first.value_span(), "every URL has the highest priority", help);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&[
            "<priority>1</priority> <!-- 4 entries -->",
            "<priority>0.9</priority> <!-- 5 entries -->",
        ])
        .fail(&["<priority>1.0</priority> <!-- 5 entries -->"]);
}

#[test]
fn cases_with_several_sitemaps() {
    Cases::of(&RULE)
        .named("several")
        .in_folder("/sitemap.xml index /a.xml /b.xml | / Home | /a.xml <url><loc>https://www.example.com/{n}</loc><priority>1</priority></url> <!-- 5 times -->")
        .pass(&["/b.xml <loc>https://www.example.com/</loc><priority>0.5</priority>"])
        .fail(&["/b.xml urls /"]);
}
