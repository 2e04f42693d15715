use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("noindex-site", &[Check::Observed(Kind::PAGES, check)])
    .graver_form_of("noindex-page")
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/noindex-site.md"));

/// Every affected page adds this finding, so a baseline silences it only by accepting them all.
/// Only the first is reported.
fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let patterns = &seen.audit.patterns;
    if patterns.are_all_noindex
        && let Some((by, rule)) = &seen.first_record().directives().noindex
    {
        let message = format!(
            "all {} listed pages that were read are marked `noindex`, this one by {by}",
            thousands(patterns.html_pages)
        );
        findings
            .add(
                node.value_span(),
                message,
                "turn off the setting that hides the site: it is usually left from staging",
            )
            .label("the first of them")
            .related("set", rule.clone())
            .site_wide();
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /p{0..3} | /p{0..3} <meta name=robots content=noindex>")
        .pass(&["/p2 Open", "/p2 404"])
        .fail(&["/p2 [x-robots-tag: none] Page", "/sitemap.xml urls /gone /p{0..3}"]);
}
