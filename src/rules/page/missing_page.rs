use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("missing-page", &[Check::Observed(Kind::PAGES, check)])
    .page(include_str!("../../../rules/page/missing-page.md"));

fn check(node: Node, seen: &Observation, _: &File, findings: &mut Findings) {
    if let Some(miss) = seen.own().miss().filter(|miss| miss.kind == MissKind::Missing) {
        findings.add(
            node.value_span(),
            format!("the page {} is missing: {}", node.quoted(), miss.cause),
            "publish the page, correct the URL, or leave it out of the sitemap",
        );
    }
}
