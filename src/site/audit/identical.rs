//! Listed pages that have the same content as another page.

use foldhash::HashMap;
use itertools::Itertools;

use crate::pages::{Identical, PageId, Survey};
use crate::site::analysis::SiteAnalysis;

/// A page is compared with at most this many pages of equal hash, which keeps the work linear.
const MOST_COMPARED: usize = 50;

/// `listed` are in the order of the sitemaps.
pub fn pages(
    listed: &[PageId],
    survey: &Survey,
    analysis: &SiteAnalysis,
) -> HashMap<PageId, Identical> {
    let pages = &survey.pages;
    // The site shows by its links which URL it means, so an unlisted page may be the original.
    let linked = pages.in_graph().filter(|&(id, _)| {
        survey.depth(id).is_some()
            && !survey.is_listed(id)
            && !survey.listed.has_alias_of(pages.path_and_query(id))
    });
    let indexable = listed
        .iter()
        .copied()
        .chain(linked.map(|(id, _)| id))
        .filter(|&page| survey.is_indexable_html(page));
    let hash_of = |page: PageId| pages[page].record.as_ref()?.html().map(|html| html.main_hash);
    let mut by_hash = indexable.filter_map(|page| Some((hash_of(page)?, page))).collect_vec();
    // The likeliest original comes first: the home page, then linked pages, listed ones first.
    by_hash.sort_by_key(|&(hash, page)| {
        let depth = survey.depth(page);
        (
            hash,
            pages.path_and_query(page) != survey.base_path(),
            depth.is_none(),
            !survey.is_listed(page),
        )
    });

    let in_sitemaps = std::cell::LazyCell::new(|| analysis.alternates_by_page());
    let has_alternate = |page: PageId, other: PageId| {
        let in_page = pages[page].record.iter().flat_map(|own| own.directives().alternates());
        in_page.map(|link| link.key).contains(&pages[other].key)
            || in_sitemaps
                .get(&pages[page].key)
                .is_some_and(|own| own.may_link_to(pages[other].key))
    };
    let repeats = |copy: PageId, original: PageId| {
        let is_unlinked = survey.depth(copy).is_none();
        (survey.is_listed(original) || is_unlinked)
            && !has_alternate(copy, original)
            && !has_alternate(original, copy)
    };

    let mut identical = HashMap::default();
    for same_hash in
        by_hash.chunk_by(|one, other| one.0 == other.0).filter(|same_hash| same_hash.len() > 1)
    {
        let same_hash = same_hash.iter().map(|&(_, page)| page).collect_vec();
        let listed = same_hash.iter().filter(|&&page| survey.is_listed(page)).count();
        for (index, &copy) in
            same_hash.iter().enumerate().filter(|(_, page)| survey.is_listed(**page))
        {
            let mut earlier = same_hash[..index].iter().copied().take(MOST_COMPARED);
            if let Some(original) = earlier.find(|&original| repeats(copy, original)) {
                identical.insert(copy, Identical { original, listed });
            }
        }
    }
    identical
}
