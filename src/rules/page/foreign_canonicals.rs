use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("foreign-canonicals", &[Check::Observed(Kind::PAGES, check)])
    .graver_form_of("non-canonical-page")
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/foreign-canonicals.md"));

/// Every affected page adds this finding, so a baseline silences it only by accepting them all.
/// Only the first is reported.
fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let patterns = &seen.audit.patterns;
    if let Some(origin) = &patterns.foreign_canonical_origin
        && let Some(canonical) = seen.first_record().directives().canonicals.first()
    {
        let message = format!(
            "all {} listed pages that were read name a canonical URL on {}{}",
            thousands(patterns.html_pages),
            quote(origin),
            canonical.source()
        );
        let help = "build the pages with the same site URL as the sitemap: as it is, search engines are \
             sent to that other address";
        findings.add(node.value_span(), message, help).label("the first of them").site_wide();
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server(
            "/sitemap.xml urls /p{0..3} | /p{0..3} <link rel=canonical \
             href=//staging.example.com/p{n}>",
        )
        .pass(&[
            "/p2 Page",
            "/p2 <link rel=canonical href=//example.org/>",
            "/p{0..3} <link rel=canonical href=/>",
        ])
        .fail(&[
            "/p3 Unlisted",
            "/p{0..3} [link: <http://www.example.com/p{n}>; rel=canonical] Page",
        ]);
}
