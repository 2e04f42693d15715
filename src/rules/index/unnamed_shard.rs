use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("unnamed-shard", &[Check::Fact(check)])
    .yields_to(&[&crate::rules::url::duplicate_url::RULE])
    .harm(Harm::HidesPages)
    .page(include_str!("../../../rules/index/unnamed-shard.md"));

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::UnnamedShard(named) = &fact.kind {
        findings.add(
            fact.span,
            format!(
                "neither an index nor robots.txt names this file, though {} is named",
                quote(named.file.path())
            ),
            "name it beside the others, or delete it if an earlier build left it behind",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder(
            "/sitemap.xml index /sitemap-1.xml | /sitemap-1.xml urls /a | /a.html A | /b.html B",
        )
        .pass(&["/sitemap-more.xml urls /b"])
        .fail(&["/sitemap-2.xml urls /b"]);
}
