use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("unindexed-shards", &[Check::Fact(check)])
    .harm(Harm::HidesPages)
    .page(include_str!("../../../rules/index/unindexed-shards.md"));

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::UnindexedShards(shards) = fact.kind {
        findings.add(
            fact.span,
            format!(
                "this is one of {}, and neither an index nor robots.txt names any",
                count(shards, "shard")
            ),
            "write an index of them, and name that in robots.txt",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("/sitemap-1.xml urls /a")
        .pass(&[
            "/sitemap-news.xml urls /b",
            "/sitemap-2.xml urls /b | /sitemap.xml index /sitemap-1.xml",
        ])
        .fail(&["/sitemap-2.xml urls /b | /sitemap-3.xml urls /c"]);
}
