//! Indexable pages that the site links to, and no sitemap lists.

use foldhash::HashSet;

use super::passed_over::PassedOver;
use crate::model::{FactKind, Policy};
use crate::pages::{MOST_HOPS, PageId, Survey};
use crate::value::url::UrlKey;

pub struct Omitted {
    pub page: PageId,
    /// `None` for the home page.
    pub linked_from: Option<PageId>,
}

pub fn omitted_pages(
    survey: &Survey,
    home: PageId,
    policy: &Policy,
    passed_over: &mut PassedOver,
) -> Vec<Omitted> {
    let pages = &survey.pages;
    let listed = &survey.listed;
    let home_redirects = std::iter::successors(Some(home), |&page| pages[page].links.redirects_to);
    let home: Vec<_> = home_redirects.take(MOST_HOPS + 1).collect();
    let stand_ins = what_listed_pages_stand_for(survey);
    let mut omitted = Vec::new();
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
        if survey.is_indexable_html(id) {
            omitted.push(Omitted {
                page: id,
                linked_from: page.links.linked_from.filter(|_| !is_home),
            });
        }
    }
    drop_copies(&mut omitted, survey);
    omitted
}

/// The URLs that listed pages redirect to or call canonical. The fault there is the listed URL,
/// which has a finding of its own.
fn what_listed_pages_stand_for(survey: &Survey) -> HashSet<UrlKey> {
    let mut urls = HashSet::default();
    let keys = survey.listed_pages().map(|page| survey.pages[page].key);
    for observation in keys.filter_map(|key| survey.observation(key)) {
        urls.extend(observation.target().map(|target| target.key()));
        urls.extend(observation.first_record().directives().canonicals.iter().map(|link| link.key));
    }
    urls
}

/// Drops each page that has the bytes of a listed or earlier one, or respells an earlier one's URL.
fn drop_copies(omitted: &mut Vec<Omitted>, survey: &Survey) {
    let body_of = |page: PageId| Some(survey.pages[page].record.as_ref()?.html()?.hash);
    let mut new_bodies: HashSet<_> = omitted.iter().filter_map(|own| body_of(own.page)).collect();
    for body in survey.listed_pages().filter_map(body_of) {
        new_bodies.remove(&body);
    }
    let mut aliases = HashSet::default();
    omitted.retain(|&Omitted { page, .. }| {
        body_of(page).is_some_and(|body| new_bodies.remove(&body))
            && aliases.insert(survey.listed.alias(survey.pages.path_and_query(page)))
    });
}

impl Omitted {
    /// The page's URL, and the fact to report.
    pub(super) fn fact(&self, survey: &Survey) -> (String, FactKind) {
        let url_of = |page| survey.pages.url(page).to_string();
        let linked_from = self.linked_from.map(url_of);
        (url_of(self.page), FactKind::OmittedPage { url: url_of(self.page), linked_from })
    }
}
