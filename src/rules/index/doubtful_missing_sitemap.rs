use crate::model::remark_on_meant;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("doubtful-missing-sitemap", &[Check::Fact(check)])
    .yields_to(WRONG_HOST)
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/index/doubtful-missing-sitemap.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::SeemsAbsent { cause, meant } = &fact.kind {
        let remark = remark_on_meant(meant.as_deref());
        findings.add(
            fact.span,
            format!("the sitemap {} seems to be missing: {cause}{remark}", file.quote(fact.span)),
            format!("publish it with the site, or correct its name; {GIVE_THE_ADDRESS} to make this certain, and an error"),
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&[
            "/sitemap.xml index /a.xml | /a.xml urls /",
            "/sitemap.xml index http://localhost:3000/a.xml | /sitemap.txt https://www.example.com/",
        ])
        .fail(&["/sitemap.xml index /a.xml", "/sitemap.xml index /a.xml /b.xml | /a.xml urls /"]);
}
