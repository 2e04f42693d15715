//! How many clicks each page is from the home page, and how many pages link to it.

use std::collections::VecDeque;

use crate::pages::{MOST_HOPS, PageId, Survey};

pub fn count_links(survey: &mut Survey, home: PageId) {
    let same_pages: Vec<_> =
        survey.pages.iter().map(|(page, _)| same_page_as(page, survey)).collect();
    let with_same_pages = |&page: &PageId| {
        std::iter::successors(Some(page), |page| same_pages[page.index()]).take(MOST_HOPS + 1)
    };
    let pages = &survey.pages;

    let mut inlinks = vec![0; pages.len()];
    let mut first_source = vec![None; pages.len()];
    let mut last_source = vec![None; pages.len()];
    for (source, _) in pages.iter() {
        with_same_pages(&source).for_each(|itself| last_source[itself.index()] = Some(source));
        for target in survey.targets_of(source).iter().flat_map(with_same_pages) {
            if last_source[target.index()].replace(source) != Some(source) {
                inlinks[target.index()] += 1;
                first_source[target.index()].get_or_insert(source);
            }
        }
    }

    let mut depths = vec![None; pages.len()];
    let mut queue = VecDeque::from([(None, std::slice::from_ref(&home), 0)]);
    while let Some((source, targets, depth)) = queue.pop_front() {
        for target in targets.iter().flat_map(with_same_pages) {
            if depths[target.index()].is_none() {
                depths[target.index()] = Some(depth);
                first_source[target.index()] = source.or(first_source[target.index()]);
                queue.push_back((Some(target), survey.targets_of(target), depth + 1));
            }
        }
    }

    for (page, source) in survey.pages.iter_mut().zip(first_source) {
        page.links.linked_from = source.or(page.links.linked_from);
    }
    survey.inlinks = inlinks;
    survey.depths = depths;
}

/// Whoever reaches a URL also reaches where it redirects, or the listed page that it is an alias
/// of.
pub fn same_page_as(page: PageId, survey: &Survey) -> Option<PageId> {
    let own = &survey.pages[page];
    if own.links.redirects_to.is_some() || !own.is_in_graph || survey.is_listed(page) {
        return own.links.redirects_to;
    }
    let listed =
        survey.pages.id(survey.listed.key_of_alias(survey.pages.path_and_query(page))?)?;
    survey.pages[listed].is_in_graph.then_some(listed)
}
