use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("request-time-lastmod", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/date/request-time-lastmod.md"));

const NEAR_SECONDS: u64 = 60;

fn check(file: &File, findings: &mut Findings) {
    let lastmods = || file.document.entries().filter_map(Node::lastmod);
    let is_now = |node: Node| {
        node.date().is_some_and(|date| {
            date.timestamp.abs_diff(file.context.policy.now) <= NEAR_SECONDS
                && date.precision > crate::value::date::Precision::Day
        })
    };
    if file.context.is_served
        && file.document.format == FileFormat::UrlSet
        && lastmods().all(is_now)
        && let (Some(first), total @ 2..) = (lastmods().next(), lastmods().count())
    {
        findings.add_about_file(
            first.value_span(),
            format!("all {} `lastmod` values give the time of this request", thousands(total)),
            "write each page's own last change, or leave `lastmod` out: engines stop trusting one \
             that is always now",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("")
        .pass(&[
            "/sitemap.xml <url><loc>~/{n}</loc><lastmod>2026-12-26</lastmod></url> <!-- 2 times \
             -->",
            "/sitemap.xml <url><loc>~/</loc><lastmod>2026-12-26T00:00:00Z</lastmod></url>",
        ])
        .fail(&[
            "/sitemap.xml <url><loc>~/{n}</loc><lastmod>2026-12-25T23:59:30Z</lastmod></url> \
             <!-- 2 times -->",
        ]);
}
