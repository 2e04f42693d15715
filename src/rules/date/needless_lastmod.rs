use super::page_of;
use crate::pages::TrueDate;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("needless-lastmod", &[Check::Observed(&[Kind::LastMod], check)])
        .needs(&[Evidence::Previous])
        .fix(Safety::Unsafe)
        .page(include_str!("../../../rules/date/needless-lastmod.md"));

fn check(node: Node, seen: &Seen, file: &File, findings: &mut Findings) {
    let now = file.context.policy.now;
    let Some(lastmod) = node.date() else { return };
    let Some(since) = seen.audit.since_previous(node) else { return };
    let TrueDate::Previous(written) = since.true_date(Some(lastmod), now) else { return };
    // Adding a time to the same day, or dropping the time, does not move the date.
    let has_moved = since.lastmod.is_some_and(|(before, _)| before.timestamp != lastmod.timestamp)
        && !node.text().starts_with(written)
        && !written.starts_with(node.text());
    if has_moved {
        let message = format!(
            "`lastmod` moved from {} to {}, but the content of {} has not changed",
            quote(written),
            node.quoted(),
            page_of(node)
        );
        let help = "keep the previous date until the page's content changes: engines stop trusting \
                    dates that move for nothing";
        findings
            .add(node.value_span(), message, help)
            .fix(Safety::Unsafe, node.edit_value(written));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/a <p class=new>Text</p><footer>2026</footer>")
        .after("/a <p>Text | /sitemap.xml <url><loc>https://www.example.com/a</loc><lastmod>2025-01-10</lastmod></url>")
        .each_in("/sitemap.xml <url><loc>https://www.example.com/a</loc><lastmod>{}")
        .pass(&[
            "2025-01-10</lastmod></url>",
            "2025-01-10T15:00:00Z</lastmod></url>",
            "2026-02-27</lastmod></url> | /a Edited",
        ])
        .fail(&[
            "2026-02-27</lastmod></url>",
            "2025-01-11T08:00:00Z</lastmod></url>",
            "2024-01-01</lastmod></url>",
            "2026-02-27</lastmod></url> | /a <meta name=article:modified_time content=2026-02-27>Text",
        ]);
}
