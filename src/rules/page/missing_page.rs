use crate::model::{Failure, Page};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("missing-page", &[Check::Fact(check)])
    .page(include_str!("../../../rules/page/missing-page.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::Page(Page::Failed(Failure::Missing(cause))) = &fact.kind {
        findings.add(
            fact.span,
            format!("the page {} is missing: {cause}", file.quote(fact.span)),
            "publish the page, correct the URL, or leave it out of the sitemap",
        );
    }
}
