use crate::model::Page;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("non-canonical-page", &[Check::Fact(check)])
    .page(include_str!("../../../rules/page/non-canonical-page.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::Page(Page::Canonical(canonical)) = &fact.kind {
        findings.add(
            fact.span,
            format!("{} names {} as its canonical URL", file.quote(fact.span), quote(canonical)),
            "list the canonical URL, or correct the page's `rel=\"canonical\"`",
        );
    }
}
