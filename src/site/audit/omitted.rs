//! Indexable pages that the site links to, and no sitemap lists.

use foldhash::HashSet;

use super::passed_over::PassedOver;
use crate::model::{FactKind, Policy};
use crate::pages::{MOST_HOPS, PageId, Survey};
use crate::value::url::UrlKey;

/// Gives the URL of each omitted page, with the fact to report.
pub fn omitted_pages(
    survey: &Survey,
    home: PageId,
    policy: &Policy,
    passed_over: &mut PassedOver,
) -> Vec<(String, FactKind)> {
    let pages = &survey.pages;
    let listed = &survey.listed;
    let home_redirects = std::iter::successors(Some(home), |&page| pages[page].links.redirects_to);
    let home: Vec<_> = home_redirects.take(MOST_HOPS + 1).collect();
    let (stand_ins, mut bodies) = what_listed_pages_stand_for(survey);
    let mut aliases = HashSet::default();
    let mut facts = Vec::new();
    for (id, page) in pages.in_graph() {
        let is_home = home.contains(&id);
        let is_reached = is_home || page.links.linked_from.is_some();
        if survey.is_listed(id)
            || stand_ins.contains(&page.key)
            || !is_reached
            || page.skipped.is_some()
        {
            continue;
        }
        if listed.is_filtered_view(pages.path_and_query(id))
            || listed.has_alias_of(pages.path_and_query(id))
        {
            continue;
        }
        let url = pages.url(id);
        if policy.forbidden.is_match(url.as_str()) {
            continue;
        }
        // A single step does not request what is optional by its URL.
        let is_spared = !survey.is_crawl && page.record.is_none() && !survey.is_blocked(id);
        if !is_home && survey.is_optional(id) {
            if is_spared || survey.is_indexable_html(id) {
                passed_over.add(&url);
            }
            continue;
        }
        let html = page.record.as_ref().and_then(|record| record.html());
        let Some(html) = html.filter(|_| survey.is_indexable_html(id)) else { continue };
        if bodies.insert(html.hash) && aliases.insert(listed.alias(pages.path_and_query(id))) {
            let source = page.links.linked_from.filter(|_| !is_home);
            let linked_from = source.map(|source| pages.url(source).to_string());
            facts.push((
                url.to_string(),
                FactKind::OmittedPage { url: url.to_string(), linked_from },
            ));
        }
    }
    facts
}

/// The URLs that listed pages redirect to or call canonical, and the hashes of those pages. The
/// fault there is the listed URL, which has a finding of its own.
fn what_listed_pages_stand_for(survey: &Survey) -> (HashSet<UrlKey>, HashSet<u64>) {
    let mut urls = HashSet::default();
    let mut bodies = HashSet::default();
    let keys = survey.listed_pages().map(|page| survey.pages[page].key);
    for observation in keys.filter_map(|key| survey.observation(key)) {
        urls.extend(observation.target().map(|target| target.key()));
        urls.extend(observation.first_record().directives().canonicals.iter().map(|link| link.key));
        bodies.extend(observation.first_record().html().map(|html| html.hash));
    }
    (urls, bodies)
}
