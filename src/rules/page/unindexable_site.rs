use itertools::Itertools;

use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("unindexable-site", &[Check::Observed(Kind::PAGES, check)])
    .needs(&[Evidence::CatchAll])
    .yields_to(&[
        &super::noindex_site::RULE,
        &super::foreign_canonicals::RULE,
        &crate::rules::robots::blocked_sitemap::RULE,
    ])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/unindexable-site.md"));

/// Every affected page adds this finding, so a baseline silences it only by accepting them all.
/// Only the first is reported.
fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let Some(unindexable) = &seen.audit.unindexable else { return };
    // A page that is missing or fails is an error by itself.
    let Some(rule) =
        unindexable.rules.get(&seen.page).filter(|_| seen.first_record().error().is_none())
    else {
        return;
    };
    let by_count = unindexable.counts.iter().sorted_by_key(|(_, pages)| std::cmp::Reverse(**pages));
    let message = format!(
        "{} of the {} listed pages cannot be indexed: {}",
        thousands(unindexable.rules.len()),
        thousands(unindexable.listed),
        by_count.map(|(rule, pages)| format!("{} `{rule}`", thousands(*pages))).join(", ")
    );
    let help = "start with the largest of those findings: one setting of the generator or the server is usually behind it";
    findings
        .add(node.value_span(), message, help)
        .label("the first of them")
        .graver_form_of(rule)
        .site_wide();
}

#[test]
fn cases() {
    let site = "/sitemap.xml urls / /a{0..5} /b{0..4} | / Home | /a{0..5} 301 / | \
                /b{0..4} <meta name=robots content=noindex>";
    Cases::of(&RULE).on_server(site).config("rules.noindex-page = 'off'").pass(&["/ Home"]);
    Cases::of(&RULE)
        .on_server(site)
        .pass(&["/b0 Open", "/b0 403", "/sitemap.xml urls /a{0..5} /b{0..4}"])
        .fail(&["/ Home", "/a{0..5} 404"]);
}
