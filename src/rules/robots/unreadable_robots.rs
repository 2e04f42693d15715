use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("unreadable-robots", &[Check::Fact(check)])
    .page(include_str!("../../../rules/robots/unreadable-robots.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if file.document.format == Format::Robots
        && fact.span == Span::FILE
        && let FactKind::Unreadable(miss) = &fact.kind
        && miss.is_failure()
    {
        findings.add(
            fact.span,
            format!("robots.txt could not be read: {}", miss.cause),
            "make it answer with 200, or with 404 if there is none: until then crawlers treat the \
             whole site as forbidden",
        );
    }
}
