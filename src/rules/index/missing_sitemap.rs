use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("missing-sitemap", &[Check::Fact(check)])
    .page(include_str!("../../../rules/index/missing-sitemap.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::Unreadable(Miss { kind: MissKind::Missing, cause, .. }) = &fact.kind {
        findings.add(
            fact.span,
            format!("the sitemap {} is missing: {cause}", file.quote(fact.span)),
            "publish it with the site, or stop naming it here",
        );
    }
}
