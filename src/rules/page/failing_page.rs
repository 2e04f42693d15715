use crate::model::{Failure, Page};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("failing-page", &[Check::Fact(check)])
    .page(include_str!("../../../rules/page/failing-page.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::Page(Page::Failed(Failure::Broken(cause))) = &fact.kind {
        findings.add(
            fact.span,
            format!("the page {} fails: {cause}", file.quote(fact.span)),
            "look in the server's log; if it was only overloaded, lower `--max-concurrency`",
        );
    }
}
