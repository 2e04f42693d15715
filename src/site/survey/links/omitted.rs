//! Indexable pages that the site links to, and no sitemap lists.

use foldhash::HashSet;

use crate::model::{FactKind, Policy};
use crate::pages::{MOST_HOPS, Survey};
use crate::site::survey::graph::{HOME, LinkGraph};
use crate::site::survey::listed::ListedPages;
use crate::value::url::{Key, is_archive};

/// Each fact with the number of the sitemap that it belongs in.
pub fn omitted_pages(
    graph: &LinkGraph,
    survey: &Survey,
    listed: &ListedPages,
    policy: &Policy,
) -> Vec<(usize, FactKind)> {
    let home_redirects =
        std::iter::successors(Some(HOME), |&number| graph.node(number).redirects_to);
    let home: Vec<_> = home_redirects.take(MOST_HOPS + 1).collect();
    let (stand_ins, mut bodies) = what_listed_pages_stand_for(survey);
    let (mut spellings, mut facts) = (HashSet::default(), Vec::new());
    for (number, node) in (0..).zip(&graph.nodes) {
        let is_home = home.contains(&number);
        if survey.listed.contains(&node.key)
            || stand_ins.contains(&node.key)
            || (node.linked_from.is_none() && !is_home)
        {
            continue;
        }
        let Some(record) = survey.records.get(&node.key) else { continue };
        let url = graph.url_of(node);
        let is_left_out_on_purpose = listed.is_filtered_view(&node.tail)
            || is_archive(url.path())
            || policy.forbidden.is_match(url.as_str());
        if is_left_out_on_purpose
            || listed.has(&node.tail)
            || !survey.is_indexable_html(&url, record)
        {
            continue;
        }
        let is_new_page = record.html().is_some_and(|html| bodies.insert(html.hash))
            && spellings.insert(listed.spelling(&node.tail));
        if is_new_page {
            let source = if is_home { None } else { node.linked_from };
            let linked_from = source.map(|source| graph.url_of(graph.node(source)).to_string());
            facts.push((
                listed.file_for(url.as_str()),
                FactKind::OmittedPage { url: url.to_string(), linked_from },
            ));
        }
    }
    facts
}

/// The URLs that listed pages redirect to or call canonical, and the hashes of those pages. The
/// fault there is the listed URL, which has a finding of its own.
fn what_listed_pages_stand_for(survey: &Survey) -> (HashSet<Key>, HashSet<u64>) {
    let (mut urls, mut bodies) = (HashSet::default(), HashSet::default());
    for seen in survey.first_listings.keys().filter_map(|&key| survey.observation(key)) {
        urls.extend(seen.target().map(|target| target.key()));
        urls.extend(seen.own().directives().canonicals.iter().map(|link| link.key));
        bodies.extend(seen.own().html().map(|html| html.hash));
    }
    (urls, bodies)
}
