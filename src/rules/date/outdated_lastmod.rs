use super::page_of;
use crate::pages::TrueDate;
use crate::rules::prelude::*;
use crate::value::date::{DAY, Date, Precision, as_w3c};

pub const RULE: Rule =
    Rule::warning("outdated-lastmod", &[Check::Observed(&[Kind::LastMod], check)])
        .needs(&[Evidence::OwnDates])
        .fix(Safety::Unsafe)
        .page(include_str!("../../../rules/date/outdated-lastmod.md"));

/// How much earlier than the page's own date `lastmod` may be and still mean the same moment, since
/// it may have no time or the wrong zone.
const SLACK: i64 = DAY + DAY / 2;

fn check(node: Node, seen: &Seen, file: &File, findings: &mut Findings) {
    let Some(lastmod) = node.date() else { return };
    let now = file.context.policy.now;
    let since = seen.audit.since_previous(node);
    if let Some(since) = &since
        && since.true_date(Some(lastmod), now) == TrueDate::Now
        && let Some((before, _)) = since.lastmod
        && !lastmod.is_after(before)
        && !names_today(lastmod, now)
    {
        let message = format!(
            "{} has changed since the previous release, but its `lastmod` is {} {}",
            page_of(node),
            if before.is_after(lastmod) { "back at" } else { "still" },
            node.quoted()
        );
        findings
            .add(node.value_span(), message, "move `lastmod` whenever the page's content changes")
            .label("not moved")
            .fix(Safety::Unsafe, node.edit_value(&as_w3c(now)));
    } else if let Some(stated) = &seen.first_record().directives().own_date
        && stated.date.timestamp > lastmod.latest().max(lastmod.timestamp + SLACK)
        // Some themes write the time of the build into the page too.
&& since.is_none_or(|since| since.has_changed())
    {
        let message = format!(
            "`lastmod` is {}, but {} gives its own `{}` as {}",
            node.quoted(),
            page_of(node),
            stated.name,
            quote(&stated.text)
        );
        let help = "take both from one source: the time of the page's last real change";
        findings.add(node.value_span(), message, help).label("earlier than the page says");
    }
}

/// A second edit on the day that `lastmod` names is no fault.
fn names_today(lastmod: Date, now: i64) -> bool {
    match lastmod.precision {
        Precision::Minute | Precision::Second => lastmod.timestamp >= now - now.rem_euclid(DAY),
        _ => now < lastmod.latest(),
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml <url><loc>https://www.example.com/a/</loc><lastmod>2025-01-10</lastmod></url>")
        .each_in("/a/ <script type=application/ld+json>{}</script>")
        .pass(&[
            r#"{"@type":"Article","dateModified":"2025-01-11T01:00:00+09:00"}"#,
            r#"{"@type":"Article","dateModified":"2025-01-10T23:00:00-08:00"}"#,
            r#"{"@type":"Article","dateModified":"2025-01-11"}"#,
            r#"{"@type":"Article","dateModified":"2099-01-01","datePublished":"last week"}"#,
            r#"{"@type":"Article","dateModified":"2025-09-01""#,
            r#"{"@type":"VideoObject","datePublished":"2025-09-01"}"#,
            r#"{"@type":"WebPage","hasPart":{"@type":"Article","datePublished":"2025-09-01"}}"#,
            r#"{"@type":"BlogPosting","url":"/a/newest/","datePublished":"2025-09-01"}"#,
            r#"[{"@type":"BlogPosting","datePublished":"2025-09-01"},{"@type":"BlogPosting"}]"#,
        ])
        .fail(&[
            r#"{"@type":"Article","datePublished":"2025-01-12"}"#,
            r#"{"@graph":[{"@type":["WebPage"],"@id":"https://www.example.com/a#page","dateModified":"2025-09-01 10:00"}]}"#,
        ]);
}

#[test]
fn cases_in_meta_tags() {
    Cases::of(&RULE)
        .named("meta")
        .on_server("/a <meta property=article:modified_time content=2025-09-01T10:00:00+0200>")
        .each_in(
            "/sitemap.xml <url><loc>https://www.example.com/a</loc><lastmod>{}</lastmod></url>",
        )
        .pass(&["2025-09-01", "2025-08-31T23:00:00Z", "2025", "2025-10-01", "soon"])
        .fail(&["2025-08-30T10:00:00Z"]);
}

#[test]
fn cases_since_previous() {
    Cases::of(&RULE)
        .named("previous")
        .on_server("/a Edited | /same Text | /unread Text | /new Text")
        .after(
            "/a Text | /same Text | /sitemap.xml \
             <url><loc>https://www.example.com/a</loc><lastmod>2026-12-25T09:00:00Z</lastmod></url>\
             <url><loc>https://www.example.com/same</loc><lastmod>2025-01-10</lastmod></url>\
             <url><loc>https://www.example.com/unread</loc><lastmod>2025-01-10</lastmod></url>",
        )
        .each_in("/sitemap.xml <url>{}</lastmod></url>")
        .pass(&[
            "<loc>https://www.example.com/a</loc><lastmod>2026-12-25T09:00:01Z",
            "<loc>https://www.example.com/a</loc><lastmod>2026-12-25",
            "<loc>https://www.example.com/same</loc><lastmod>2025-01-10",
            "<loc>https://www.example.com/unread</loc><lastmod>2025-01-10</lastmod></url><url><loc>https://www.example.com/same</loc><lastmod>2025-01-10",
            "<loc>https://www.example.com/new</loc><lastmod>2025-01-10</lastmod></url><url><loc>https://www.example.com/same</loc><lastmod>2025-01-10",
        ])
        .fail(&["<loc>https://www.example.com/a</loc><lastmod>2026-12-25T10:00:00+01:00", "<loc>https://www.example.com/a</loc><lastmod>2025-01-10"]);
}
