use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("missing-return-link", &[Check::Fact(check)])
    .page(include_str!("../../../rules/hreflang/missing-return-link.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::NoReturnLink(target) = &fact.kind {
        findings
            .add(
                fact.span,
                format!("{} does not link back to this page", file.quote(fact.span)),
                "give every language version the same set of links",
            )
            .related("its entry", target.clone());
    }
}
