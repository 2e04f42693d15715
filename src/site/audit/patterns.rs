//! Findings that only show when all the listed pages are compared.

use foldhash::HashSet;
use itertools::Itertools;

use crate::model::FetchErrorKind;
use crate::pages::{PageId, PageLink, PageRecord, Patterns, Survey};
use crate::site::analysis::SiteAnalysis;
use crate::value::language::Hreflang;
use crate::value::url::UrlKey;

/// Fewer pages than this may all share a fault by chance.
const FEWEST_FOR_A_SITE: usize = 3;
/// A 403 is taken for a private page when there are this many successful responses for each 403.
const RESPONSES_FOR_EACH_403: usize = 5;

/// `listed` are in the order of the sitemaps.
pub fn of(listed: &[PageId], survey: &Survey, analysis: &SiteAnalysis) -> Patterns {
    let records =
        || listed.iter().filter_map(|&page| Some((page, survey.pages[page].record.as_ref()?)));
    let responded = records().filter(|(_, record)| record.body().is_some()).count();
    let pages = records().filter(|(_, record)| record.html().is_some()).collect_vec();
    let has_enough_pages = pages.len() >= FEWEST_FOR_A_SITE;
    Patterns {
        responded,
        html_pages: pages.len(),
        are_all_noindex: has_enough_pages
            && pages.iter().all(|(_, page)| page.directives().noindex.is_some()),
        foreign_canonical_origin: if has_enough_pages {
            foreign_origin(&pages, survey)
        } else {
            None
        },
        are_403s_private: are_403s_private(records().map(|(_, record)| record), responded),
        one_way_alternates: one_way_alternates(&pages, survey, analysis),
    }
}

/// The one origin, other than their own, that all these pages are canonical to.
fn foreign_origin(pages: &[(PageId, &PageRecord)], survey: &Survey) -> Option<String> {
    let origin_of = |&(page, record): &(PageId, &PageRecord)| {
        let [canonical] = &record.directives().canonicals[..] else { return None };
        let canonical = canonical.address()?;
        if survey.pages.is_on_origin_of(page, &canonical) {
            None
        } else {
            Some(canonical.origin.text)
        }
    };
    let first = origin_of(pages.first()?)?;
    pages.iter().all(|page| origin_of(page).as_ref() == Some(&first)).then_some(first)
}

/// Many 403s, or 403s with other signs of a firewall, mean that the server blocks the checker.
fn are_403s_private<'a>(records: impl Iterator<Item = &'a PageRecord>, responded: usize) -> bool {
    let mut forbidden = 0;
    for error in records.filter_map(PageRecord::error) {
        match error.kind {
            FetchErrorKind::Refused => forbidden += usize::from(error.status == Some(403)),
            FetchErrorKind::BotBlocked | FetchErrorKind::Unknown => return false,
            _ => {}
        }
    }
    forbidden * RESPONSES_FOR_EACH_403 <= responded
}

/// Each page with an hreflang link of its own whose target links back neither from its HTML, its
/// headers nor a sitemap.
fn one_way_alternates(
    pages: &[(PageId, &PageRecord)],
    survey: &Survey,
    analysis: &SiteAnalysis,
) -> HashSet<(UrlKey, UrlKey)> {
    let in_sitemaps = analysis.alternates_by_page();
    let mut pairs = HashSet::default();
    for &(page, record) in pages {
        let key = survey.pages[page].key;
        let directives = record.directives();
        // A copy of a page carries the links of the original, and nothing links back to a copy.
        if directives.noindex.is_some() || !directives.canonicals.is_empty() {
            continue;
        }
        let is_own_url = |link: &PageLink| {
            link.address().is_some_and(|url| url.is_same_static_file(&survey.pages.url(page)))
        };
        for link in directives.alternates() {
            let needs_return =
                link.key != key && Hreflang::parse(&link.language) != Hreflang::Default;
            let Some(target) = survey.record(link.key) else { continue };
            let is_page = target.html().is_some() && !survey.is_like_missing_page(target);
            let back = target.directives().alternates();
            let links_back = back.iter().any(|link| link.key == key)
                || in_sitemaps.get(&link.key).is_some_and(|theirs| theirs.may_link_to(key))
                || back.iter().any(is_own_url);
            if needs_return && is_page && !links_back {
                pairs.insert((key, link.key));
            }
        }
    }
    pairs
}
