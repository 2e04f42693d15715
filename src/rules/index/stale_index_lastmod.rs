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
