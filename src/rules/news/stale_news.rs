use crate::rules::date::{date_before_1970, unset_date};
use crate::rules::prelude::*;
use crate::value::date::{DAY, Precision};

pub const RULE: Rule = Rule::warning("stale-news", &[Check::Node(&[Kind::NewsDate], check)])
    .yields_to(&[&date_before_1970::RULE, &unset_date::RULE])
    .page(include_str!("../../../rules/news/stale-news.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    if node.date().is_some_and(|date| {
        date.precision >= Precision::Day && date.latest() < file.context.policy.now - 2 * DAY
    }) {
        findings.add(
            node.value_span(),
            format!("the article of {} is more than two days old", node.quoted()),
            "drop its `news:news` block, or the whole entry; the URL may stay in your main sitemap",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<news:publication_date>{}</news:publication_date>")
        .pass(&["2026-12-24T00:00:00Z", "2026-12-24"])
        .fail(&["2026-12-22T23:59:59Z"]);
}
