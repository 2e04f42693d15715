use crate::model::Page;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("redirected-page", &[Check::Fact(check)])
    .page(include_str!("../../../rules/page/redirected-page.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::Page(Page::Redirects(target)) = &fact.kind {
        findings.add(
            fact.span,
            format!("{} redirects to {}", file.quote(fact.span), quote(target)),
            "list the URL that it leads to",
        );
    }
}
