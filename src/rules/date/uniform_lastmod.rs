use super::build_time_lastmod::{self, BUILD_SECONDS, FEWEST_DATES};
use crate::rules::prelude::*;
use itertools::Itertools;

pub const RULE: Rule = Rule::hint("uniform-lastmod", &[Check::Sitemap(check)])
    .yields_to(&[&super::request_time_lastmod::RULE, &build_time_lastmod::RULE])
    .page(include_str!("../../../rules/date/uniform-lastmod.md"));

fn check(file: &File, findings: &mut Findings) {
    let lastmods =
        || file.document.entries().filter_map(Node::lastmod).filter(|node| node.date().is_some());
    if file.document.format == FileFormat::UrlSet
        && let Some((earliest, latest)) = file.document.lastmods().minmax().into_option()
        && latest - earliest <= BUILD_SECONDS
        && let (Some(first), total @ FEWEST_DATES..) = (lastmods().next(), lastmods().count())
    {
        let message = format!("all {} `lastmod` values give the same moment", thousands(total));
        findings.add_about_file(
            first.value_span(),
            message,
            "give each page the date of its own last change, not that of the build",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&[
            "<lastmod>2024-05-06</lastmod> <!-- 9 entries -->",
            "<lastmod>2024-05-06T07:0{n}:00Z</lastmod> <!-- 10 entries -->",
        ])
        .fail(&["<lastmod>2024-05-06</lastmod> <!-- 10 entries -->"]);
}
