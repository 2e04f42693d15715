use crate::model::Page;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("noindex-page", &[Check::Fact(check)])
    .page(include_str!("../../../rules/page/noindex-page.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::Page(Page::NoIndex(by)) = &fact.kind {
        findings.add(
            fact.span,
            format!("{} is marked `noindex` by {by}", file.quote(fact.span)),
            "leave it out of the sitemap, or remove `noindex` if it should be found",
        );
    }
}
