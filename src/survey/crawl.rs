//! Requests the URLs that pages name and no sitemap lists, within `--max-pages` and robots.txt.

use super::families::FamilyId;
use super::frontier::Frontier;
use itertools::Itertools;

use super::crawl_notes;
use super::plan::{Follow, Plan};
use super::requests::Requests;
use super::yields::{Yields, has_indexable};
use crate::diagnostic::CoverageLog;
use crate::fetch::Need;
use crate::model::FetchErrorKind;
use crate::pages::{MOST_HOPS, PageId, Skip, Survey};
use crate::value::url::Address;

/// How many unlisted URLs are requested from a server by default, in one step and in a crawl.
const MOST_IN_A_STEP: usize = 200;
const MOST_IN_A_CRAWL: usize = 10_000;

pub struct Crawl<'a, 'r> {
    pub requests: &'a mut Requests<'r>,
    pub address: &'a Address,
    pub further_origins: &'a [Address],
    /// How many unlisted URLs have been requested, and how many may be.
    pub requested: &'a mut usize,
    pub limit: usize,
}

pub fn limit(plan: &Plan, is_server: bool) -> usize {
    plan.most_unlisted.unwrap_or(match (is_server, plan.links) {
        (false, _) => usize::MAX,
        (true, Follow::ToTheEnd) => MOST_IN_A_CRAWL,
        (true, _) => MOST_IN_A_STEP,
    })
}

impl Crawl<'_, '_> {
    /// Requests the home page, the canonicals and alternates of the plan's pages, and then what
    /// links lead to.
    pub fn run(mut self, plan: &Plan, coverage: &mut CoverageLog) {
        let address = self.address;
        if self.requests.graph.is_some() {
            self.request(vec![address.clone()], |url| url.below(address).is_some());
        }
        if let Some(graph) = &mut self.requests.graph {
            graph.reads_links = plan.links == Follow::ToTheEnd;
        }
        if plan.follows_canonicals {
            let origins = [address].into_iter().chain(self.further_origins).collect_vec();
            let is_named = |url: &Address| origins.iter().any(|named| named.origin.is(&url.origin));
            self.request(self.canonicals_and_alternates(plan), is_named);
        }
        if self.requests.graph.is_some() {
            self.follow_links();
        }
        crawl_notes::note(
            self.requests.survey,
            self.requests.graph.as_deref(),
            *self.requested,
            coverage,
        );
    }

    /// The unlisted canonicals and alternates of the plan's pages, in the order of the plan.
    fn canonicals_and_alternates(&self, plan: &Plan) -> Vec<Address> {
        let survey = &self.requests.survey;
        let directives =
            plan.pages.iter().filter_map(|(key, _)| Some(survey.record(*key)?.directives()));
        directives
            .flat_map(|directives| directives.alternates().iter().chain(&directives.canonicals))
            .filter(|link| !survey.listed.contains(link.key))
            .unique_by(|link| link.key)
            .filter_map(|link| link.address())
            .collect()
    }

    /// Requests the URLs, and where they redirect as far as `may_request` allows.
    fn request(&mut self, mut urls: Vec<Address>, may_request: impl Fn(&Address) -> bool) {
        for _ in 0..=MOST_HOPS {
            urls.retain(&may_request);
            let mut wave = self.requests.new_requests(urls);
            wave.retain(|(page, _)| self.is_allowed(*page));
            let allowance = self.limit.saturating_sub(*self.requested);
            self.requests.survey.is_cut_short |= wave.len() > allowance;
            wave.truncate(allowance);
            *self.requested += wave.len();
            self.requests.progress.expect(wave.len());
            urls = self.requests.send(&wave, Need::PAGE);
        }
    }

    /// Whether the page may be requested. A skip or a staging server's ban is recorded on it.
    fn is_allowed(&mut self, id: PageId) -> bool {
        let Requests { survey, policy, .. } = &mut *self.requests;
        let is_blocked = survey.is_blocked(id);
        let path_and_query = survey.pages.path_and_query(id);
        let is_closed = policy.is_closed_on_staging(path_and_query);
        if !survey.is_listed(id) {
            survey.pages[id].skipped = policy
                .reason_to_skip(path_and_query)
                .or(survey.is_behind_endless_link(id).then_some(Skip::EndlessLink));
        }
        let page = &mut survey.pages[id];
        if is_blocked || page.skipped.is_some() {
            return false;
        }
        // Search engines only see the published robots.txt, so the page is unknown, not blocked.
        if is_closed {
            let cause = "the robots.txt beside the pages forbids a request for it";
            page.record = Some(FetchErrorKind::Unknown.because(cause).into());
        }
        page.record.is_none()
    }

    /// Requests the ordinary links first. When none is left it tries a sample of each family, and
    /// goes on with the families that lead to new pages.
    fn follow_links(&mut self) {
        self.follow_ordinary_links();
        let mut yields = Yields::default();
        while let Some((frontier, survey)) =
            self.frontier().filter(|(_, survey)| !survey.is_cut_short)
        {
            let sample = frontier.families.next_sample();
            if sample.is_empty() {
                break;
            }
            yields.catch_up(survey);
            self.try_sample(&sample, &mut yields);
        }
        if let Some((frontier, survey)) = self.frontier() {
            survey.is_cut_short |=
                frontier.has_dropped_ordinary || frontier.families.has_lost_links();
            skip_pages_of_endless_links(survey);
        }
    }

    /// Requests the sample and the pages that it links to, then records which families led to a new
    /// indexable page.
    fn try_sample(&mut self, sample: &[(FamilyId, PageId)], yields: &mut Yields) {
        self.request_pages(&sample.iter().map(|&(_, page)| page).collect_vec());
        let Some((frontier, survey)) = self.frontier() else { return };
        let leads = sample
            .iter()
            .map(|&(family, page)| (family, yields.leads(family, page, frontier, survey)));
        let leads = leads.collect_vec();

        self.follow_ordinary_links();
        let Some((frontier, survey)) = self.frontier() else { return };
        let results = leads.iter().map(|(family, leads)| (*family, has_indexable(leads, survey)));
        frontier.families.judge(&results.collect_vec());
    }

    /// `None` unless links are followed.
    fn frontier(&mut self) -> Option<(&mut Frontier, &mut Survey)> {
        Some((&mut self.requests.graph.as_mut()?.frontier, self.requests.survey))
    }

    fn follow_ordinary_links(&mut self) {
        while let Some(graph) = &mut self.requests.graph {
            let wave = graph.frontier.next_wave();
            if wave.is_empty() {
                break;
            }
            self.request_pages(&wave);
        }
    }

    fn request_pages(&mut self, pages: &[PageId]) {
        let address = self.address;
        let urls = pages.iter().map(|&page| self.requests.survey.pages.url(page)).collect();
        self.request(urls, |url| url.below(address).is_some());
        self.follow_aliases(pages);
    }

    /// Treats a canonical that only respells the URL, such as `/a/` for `/a`, like a redirect.
    fn follow_aliases(&mut self, requested: &[PageId]) {
        let Requests { graph: Some(graph), survey, .. } = &mut *self.requests else { return };
        let mut aliases = Vec::new();
        for &page in requested {
            let record = &survey.pages[page].record;
            if let Some([canonical]) =
                record.as_ref().map(|record| &record.directives().canonicals[..])
                && let Some(canonical) = canonical.address()
                && canonical.below(self.address).is_some()
                && survey.listed.alias(&canonical.normal_path_and_query())
                    == survey.listed.alias(survey.pages.path_and_query(page))
            {
                graph.add_redirect(page, &canonical, &mut survey.pages);
                aliases.push(canonical);
            }
        }
        self.request(aliases, |_| true);
    }
}

/// Marks the pages behind endless links as skipped, since some were requested before the link was
/// known to be endless.
fn skip_pages_of_endless_links(survey: &mut Survey) {
    let pages = survey
        .pages
        .in_graph()
        .filter(|&(id, _)| survey.is_behind_endless_link(id) && !survey.is_listed(id));
    for page in pages.map(|(id, _)| id).collect_vec() {
        survey.pages[page].skipped = Some(Skip::EndlessLink);
    }
}
