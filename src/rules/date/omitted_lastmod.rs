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
    let (message, date) = match since.lastmod {
        _ if since.has_changed => (
            "the page has changed since the previous release, and has no `lastmod` to say so"
                .into(),
            as_w3c(file.context.policy.now),
        ),
        Some((_, written)) => (
            format!("the previous release's `lastmod`, {}, is gone", quote(written)),
            written.into(),
        ),
        None => return,
    };
    // The new element takes the prefix of its neighbour.
    let name = loc.name_span().of(file.text()).replace(":loc", ":lastmod");
    let name = if name.ends_with(":lastmod") { &name } else { "lastmod" };
    let element = format!("<{name}>{date}</{name}>");
    findings
        .add(loc.value_span(), message, "add the date of the page's last change")
        .like(since.has_changed)
        .fix(Safety::Unsafe, [Edit::insert(loc.span().end(), element)]);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/a Text | /b Text")
        .after(
            "/a Text | /b Text | /sitemap.xml <url><loc>~/a</loc></url>\
             <url><loc>~/b</loc><lastmod>2025-01-10</lastmod></url>",
        )
        .pass(&["/sitemap.xml urls /a /new | /new Text"])
        .fail(&["/sitemap.xml urls /a | /a Edited", "/sitemap.xml urls /b"]);
}
