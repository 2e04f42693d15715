use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("unlisted-alternate", &[Check::Fact(check)])
    .needs(&[Evidence::UnlistedAlternates])
    .page(include_str!("../../../rules/hreflang/unlisted-alternate.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if matches!(fact.kind, FactKind::AlternateUnlisted) {
        findings.add(
            fact.span,
            format!("{} has no entry in the sitemaps that were read", file.quote(fact.span)),
            "make sure that it links back, from its own sitemap or its HTML",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder(
            "/sitemap.xml <loc>https://www.example.com/</loc><xhtml:link rel='alternate' hreflang='de' href='https://www.example.com/de'/>",
        )
        .pass(&["/sitemap-de.xml urls /de"])
        .fail(&["/sitemap-de.xml urls /de/"]);
}
