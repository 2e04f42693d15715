use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("missing-stylesheet", &[Check::Fact(check)])
    .needs(Evidence::Stylesheet)
    .page(include_str!("../../../rules/page/missing-stylesheet.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::StylesheetMissing(error) = &fact.kind {
        findings.add(
            fact.span,
            format!("the stylesheet {} is missing: {}", file.quote(fact.span), error.cause),
            "publish it, or remove the instruction: crawlers do not mind, but a browser shows a \
             blank page",
        );
    }
}
