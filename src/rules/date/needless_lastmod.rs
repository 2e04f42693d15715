use super::since_previous::is_stamped_by_build;
use crate::rules::prelude::*;
use crate::value::date::DAY;

pub const RULE: Rule =
    Rule::warning("needless-lastmod", &[Check::Observed(&[Kind::LastMod], check)])
        .needs(&[Evidence::Previous])
        .fix(Safety::Unsafe)
        .page(include_str!("../../../rules/date/needless-lastmod.md"));

fn check(node: Node, seen: &Seen, file: &File, findings: &mut Findings) {
    let now = file.context.policy.now;
    let (Some(lastmod), Some(since)) = (node.date(), seen.audit.since_previous(node)) else {
        return;
    };
    let Some((before, written)) = since.lastmod else { return };
    // A day may have become a moment within that day, or the reverse.
    let has_moved = lastmod.timestamp != before.timestamp
        && !node.text().starts_with(written)
        && !written.starts_with(node.text());
    // To move away from a date that cannot be true, or to the page's own, is to correct it.
    let was_false = before.timestamp > now + DAY || before.timestamp <= DAY;
    let is_page_date = seen.own().directives().own_date.as_ref().is_some_and(|own| {
        !own.date.is_after(lastmod)
            && !lastmod.is_after(own.date)
            && lastmod.is_after(before)
            && !is_stamped_by_build(own, Some(&since), now)
    });
    if has_moved && !since.has_changed && !was_false && !is_page_date {
        let message = format!(
            "`lastmod` moved from {} to {}, but the page has not changed",
            quote(written),
            node.quoted()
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
        .after("/a <p>Text | /sitemap.xml <url><loc>~/a</loc><lastmod>2025-01-10</lastmod></url>")
        .each_in("/sitemap.xml <url><loc>~/a</loc><lastmod>{}")
        .pass(&[
            "2025-01-10</lastmod></url>",
            "2025-01-10T15:00:00Z</lastmod></url>",
            "2026-02-27</lastmod></url> | /a Edited",
            "2026-02-27</lastmod></url> | /a <meta name=article:modified_time content=2026-02-27>Text",
        ])
        .fail(&[
            "2026-02-27</lastmod></url>",
            "2025-01-11T08:00:00Z</lastmod></url>",
            "2024-01-01</lastmod></url>",
            "2026-12-26</lastmod></url> | /a <meta name=article:modified_time content=2026-12-26>Text",
        ]);
}
