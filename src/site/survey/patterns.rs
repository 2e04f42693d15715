//! What shows only when the listed pages are laid side by side.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::model::{Alternates, FetchErrorKind};
use crate::pages::{PageLink, PageRecord, Patterns, Survey};
use crate::site::analysis::SiteAnalysis;
use crate::value::language::Hreflang;
use crate::value::url::{Address, Key};

/// Fewer pages than this may all be so by chance.
const FEWEST_FOR_A_SITE: usize = 3;
/// A 403 is taken for a private page when at least this many pages answer for each.
const ANSWERS_FOR_EACH_403: usize = 5;

pub fn of(survey: &Survey, analysis: &SiteAnalysis) -> Patterns {
    let listed =
        || survey.first_listings.keys().filter_map(|key| Some((*key, survey.records.get(key)?)));
    let pages = listed().filter(|(_, record)| record.html().is_some()).collect_vec();
    let is_site = pages.len() >= FEWEST_FOR_A_SITE;
    Patterns {
        html_pages: pages.len(),
        are_all_noindex: is_site
            && pages.iter().all(|(_, page)| page.directives().noindex.is_some()),
        foreign_canonical_origin: if is_site { foreign_origin(&pages, analysis) } else { None },
        are_403s_private: are_403s_private(listed().map(|(_, record)| record), survey.answered),
        one_way_alternates: one_way_alternates(&pages, survey, analysis),
    }
}

/// The one origin, other than their own, that all these pages are canonical to.
fn foreign_origin(pages: &[(Key, &PageRecord)], analysis: &SiteAnalysis) -> Option<String> {
    let origin_of = |(key, page): &(Key, &PageRecord)| {
        let [canonical] = &page.directives().canonicals[..] else { return None };
        let origin = canonical.address()?.origin;
        if analysis.wanted.address(*key)?.origin.is(&origin) { None } else { Some(origin.text) }
    };
    let first = origin_of(pages.first()?)?;
    pages.iter().all(|page| origin_of(page).as_ref() == Some(&first)).then_some(first)
}

/// Many 403s, or some beside other signs of a firewall, are meant for the checker.
fn are_403s_private<'a>(records: impl Iterator<Item = &'a PageRecord>, answered: usize) -> bool {
    let mut forbidden = 0;
    for error in records.filter_map(PageRecord::error) {
        match error.kind {
            FetchErrorKind::Refused => forbidden += usize::from(error.status == Some(403)),
            FetchErrorKind::BotBlocked | FetchErrorKind::Unknown => return false,
            _ => {}
        }
    }
    forbidden * ANSWERS_FOR_EACH_403 <= answered
}

/// Each page with an hreflang link of its own whose target links back neither from its HTML, its
/// headers nor a sitemap.
fn one_way_alternates(
    pages: &[(Key, &PageRecord)],
    survey: &Survey,
    analysis: &SiteAnalysis,
) -> HashSet<(Key, Key)> {
    let alternates = analysis.files.iter().flat_map(|file| file.digest.alternates());
    let in_sitemaps: HashMap<Key, &Alternates> =
        alternates.map(|own| (own.page.key, own)).collect();
    let mut pairs = HashSet::default();
    for &(key, page) in pages {
        let directives = page.directives();
        // A copy of a page carries the links of the original, and nothing links back to a copy.
        if directives.noindex.is_some() || !directives.canonicals.is_empty() {
            continue;
        }
        let is_own_url =
            |link: &PageLink| link.key == key || is_like(link, analysis.wanted.address(key));
        for link in directives.alternates() {
            let needs_return =
                link.key != key && Hreflang::parse(&link.language) != Hreflang::Default;
            let Some(target) = survey.records.get(&link.key) else { continue };
            let is_page = target.html().is_some() && !survey.is_catch_all(target);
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

fn is_like(link: &PageLink, page: Option<Address>) -> bool {
    link.address().zip(page).is_some_and(|(link, page)| link.is_like(&page))
}
