use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("too-many-indexes", &[Check::Fact(check)])
    .page(include_str!("../../../rules/index/too-many-indexes.md"));

const MOST_INDEXES: usize = 500;

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::IndexCount(total) = fact.kind
        && total > MOST_INDEXES
    {
        let message = format!(
            "the site has {} index files, and Search Console takes {MOST_INDEXES}",
            thousands(total)
        );
        findings.add(fact.span, message, "merge them: one index may list 50,000 sitemaps");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("/a.xml urls /")
        .pass(&["/sitemap-{0..500}.xml index /a.xml"])
        .fail(&["/sitemap-{0..501}.xml index /a.xml"]);
}
