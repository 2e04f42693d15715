use itertools::Itertools;

use crate::pages::{Exclusion, Survey, Verdict};
use crate::rules::hreflang::page_links;
use crate::rules::prelude::*;
use crate::value::language::Hreflang;
use crate::value::url::UrlKey;

pub const RULE: Rule = Rule::warning(
    "broken-alternate",
    &[Check::Observed(&[Kind::Alternate], in_sitemap), Check::Observed(Kind::PAGES, in_page)],
)
.needs(&[Evidence::PageLinks])
.yields_to(&[&super::missing_page::RULE])
.page(include_str!("../../../rules/page/broken-alternate.md"));

const HELP: &str =
    "link to the translation's own URL, or drop the link if the page is not translated";

fn in_sitemap(link: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let code = link.child(Kind::Hreflang).map_or("", Node::text);
    if let Some(href) = link.child(Kind::Href)
        && let Some(key) = href.request_key()
        && let Some((label, fault)) = fault(href.text(), key, code, seen.survey)
    {
        findings
            .add(href.value_span(), format!("the alternate {} {fault}", href.quoted()), HELP)
            .label(label);
    }
}

fn in_page(loc: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    for link in page_links::of(loc, seen).unique_by(|link| link.key) {
        if let Some((label, fault)) = fault(&link.url, link.key, &link.language, seen.survey) {
            let message = page_links::blame(loc, link, &fault);
            findings
                .add(loc.value_span(), message, HELP)
                .label(label)
                .group_by((&link.language, link.is_in_header));
        }
    }
}

/// A label and a clause that say what is wrong with the link's target. A target that a sitemap
/// lists is skipped, because it is reported at its own entry.
fn fault(url: &str, key: UrlKey, code: &str, survey: &Survey) -> Option<(&'static str, String)> {
    if survey.listed.contains(key) {
        return None;
    }
    let seen = survey.observation(key)?;
    let may_redirect = Hreflang::parse(code) == Hreflang::Default;
    match seen.last().error() {
        Some(error) if !error.is_inconclusive() => {
            Some(("no page here", format!("cannot be fetched: {}", error.cause)))
        }
        _ if seen.is_loop || (seen.first_record().hop().is_some() && !may_redirect) => {
            Some(("redirects", format!("redirects: {}", seen.route(url))))
        }
        _ if survey.verdict(seen.end) == Verdict::Excluded(Exclusion::Soft404) => {
            Some(("no page here", "answers like a URL that does not exist".into()))
        }
        _ => None,
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server(
            "/sitemap.xml <loc>https://www.example.com/</loc><xhtml:link rel='alternate' hreflang='de' href='https://www.example.com/de'/> | \
             / Home",
        )
        .pass(&["/de Start", "/de 403"])
        .fail(&[
            "/de 404",
            "/de 301 /",
            "/de Start | / <link rel=alternate hreflang=de href=/de><link rel=alternate \
             hreflang=fr href=/fr>",
            "/de Start | / [link: </fr>; rel=alternate; hreflang=fr] Home",
        ]);
}
