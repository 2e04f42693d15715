use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("stale-index-lastmod", &[Check::Fact(check)])
    .page(include_str!("../../../rules/index/stale-index-lastmod.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::ChildIsNewer(newest) = &fact.kind {
        findings
            .add(
                fact.span,
                format!("{} is older than a page in that sitemap", file.quote(fact.span)),
                "update it whenever the sitemap changes",
            )
            .related("the newest page", newest.clone());
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder(
            "/sitemap.xml <sitemap><loc>https://www.example.com/a.xml</loc><lastmod>2024-05-06</lastmod></sitemap>",
        )
        .pass(&["/a.xml <loc>https://www.example.com/</loc><lastmod>2024-05-06T23:00:00Z</lastmod>"])
        .fail(&["/a.xml <loc>https://www.example.com/</loc><lastmod>2024-05-09</lastmod>"]);
}
