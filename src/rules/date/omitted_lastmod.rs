use crate::pages::TrueDate;
use crate::rules::prelude::*;
use crate::value::date::as_w3c;

pub const RULE: Rule = Rule::hint("omitted-lastmod", &[Check::Observed(&[Kind::Url], check)])
    .graver_form_of("missing-lastmod")
    .needs(&[Evidence::Previous])
    .fix(Safety::Unsafe)
    .page(include_str!("../../../rules/date/omitted-lastmod.md"));

fn check(entry: Node, seen: &Seen, file: &File, findings: &mut Findings) {
    let (Some(loc), None) = (entry.loc(), entry.lastmod()) else { return };
    let Some(since) = seen.audit.since_previous(loc) else { return };
    let now = file.context.policy.now;
    let page = loc.quoted();
    let (message, date) = match since.true_date(None, now) {
        TrueDate::Now => (
            format!(
                "{page} has changed since the previous release, and has no `lastmod` to say so"
            ),
            as_w3c(now),
        ),
        TrueDate::Previous(written) => {
            (format!("{page} has lost its `lastmod`, which was {}", quote(written)), written.into())
        }
        TrueDate::Generated | TrueDate::Unknown => return,
    };
    findings
        .add(loc.value_span(), message, "add the date of the page's last change")
        .group_by(since.has_changed())
        .fix(Safety::Unsafe, entry.lastmod_edit(&date));
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/a Text | /b Text")
        .after(
            "/a Text | /b Text | /sitemap.xml <url><loc>https://www.example.com/a</loc></url>\
             <url><loc>https://www.example.com/b</loc><lastmod>2025-01-10</lastmod></url>",
        )
        .pass(&["/sitemap.xml urls /a /new | /new Text"])
        .fail(&["/sitemap.xml urls /a | /a Edited", "/sitemap.xml urls /b"]);
}
