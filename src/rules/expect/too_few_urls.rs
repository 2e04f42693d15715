use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("too-few-urls", &[Check::Fact(check)])
    .page(include_str!("../../../rules/expect/too-few-urls.md"));

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::TooFewUrls { listed, expected } = fact.kind {
        let message = format!(
            "the sitemaps list {}, and `min-urls` expects {}",
            count(listed, "URL"),
            thousands(expected)
        );
        findings.add(
            fact.span,
            message,
            "find what the generator lost, or lower `min-urls` if the site has shrunk",
        );
    }
}
