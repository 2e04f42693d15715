//! The steps of one site's survey, in their order.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::crawl::{self, Crawl};
use super::deployments::Deployments;
use super::error_page::ErrorPage;
use super::link_counts::count_links;
use super::link_policy::LinkPolicy;
use super::links::LinkGraph;
use super::plan::{Follow, OtherUrl, Plan};
use super::progress::Progress;
use super::reader::Reader;
use super::requests::Requests;
use super::robots::{LoadedRobots, SiteRobots};
use crate::Error;
use crate::config::Hosting;
use crate::diagnostic::{CoverageLog, Gap};
use crate::fetch::PlaceKind;
use crate::fetch::{Mount, Need, Workers};
use crate::hosting::Deployment;
use crate::pages::{PageRecord, Survey};
use crate::source::{LONGEST_URL, clip};
use crate::value::url::{Address, UrlKey};

const MADE_UP_PATH: &str = "sitemaplint-asks-for-no-such-page";

/// Where a site's pages are.
pub struct Location {
    /// The folder or the server, before a static host serves it.
    pub files: Mount,
    pub address: Address,
    /// The addresses that overrides in the config give to some of its sitemaps.
    pub other_addresses: Vec<Address>,
    /// Other origins that the user allows requests to.
    pub further_origins: Vec<Address>,
    pub hosting: Option<Hosting>,
}

impl Location {
    /// For a site with one address, from which no other origin is requested.
    pub fn of(files: Mount, address: Address, hosting: Option<Hosting>) -> Self {
        Self { files, address, other_addresses: Vec::new(), further_origins: Vec::new(), hosting }
    }

    /// Whether the URL is on the site, or on an origin that the user allows.
    pub fn has_origin_of(&self, url: &Address) -> bool {
        let mut named =
            [&self.address].into_iter().chain(&self.other_addresses).chain(&self.further_origins);
        named.any(|named| named.origin.is(&url.origin))
    }
}

/// Surveys one site. It can carry out several plans, and never requests a URL twice.
pub struct Surveyor {
    pub location: Location,
    deployments: Deployments,
    reader: Reader,
    robots: SiteRobots,
    graph: Option<LinkGraph>,
    unlisted_requests: usize,
    error_page: Option<ErrorPage>,
    pub survey: Survey,
}

/// The surveyors that an earlier step of a command has used, for a later one to go on with.
#[derive(Default)]
pub struct Surveyors(Vec<Surveyor>);

impl Surveyors {
    pub fn keep(&mut self, surveyor: Surveyor) {
        self.0.push(surveyor);
    }

    pub fn take(&mut self, location: &Location) -> Option<Surveyor> {
        let is_same = |own: &Location| {
            Arc::ptr_eq(&own.files.place, &location.files.place)
                && own.files.root == location.files.root
                && own.address == location.address
        };
        let index = self.0.iter().position(|surveyor| is_same(&surveyor.location))?;
        Some(self.0.swap_remove(index))
    }
}

impl Surveyor {
    pub fn new(mut location: Location, reader: Reader, loaded_robots: LoadedRobots) -> Self {
        location.files.address = Some(location.address.clone());
        let deployments =
            Deployments::new(&location.files, &location.other_addresses, location.hosting);
        let robots = SiteRobots::new(loaded_robots, &deployments.main.mount, &reader.engines);
        let survey = Survey {
            address: Some(location.address.clone()),
            robots: robots.published.clone(),
            ..Survey::default()
        };
        Self {
            location,
            deployments,
            reader,
            robots,
            graph: None,
            unlisted_requests: 0,
            error_page: None,
            survey,
        }
    }

    /// The sitemaps that robots.txt names.
    pub fn named_sitemaps(&self) -> &[Address] {
        &self.robots.named_sitemaps
    }

    /// The host at the site's main address, and then at any other.
    pub fn deployments(&self) -> impl Iterator<Item = &Deployment> {
        self.deployments.all()
    }

    /// Gives what the survey missed and assumed, with an error if no response came at all.
    pub fn carry_out(&mut self, mut plan: Plan, progress: &dyn Progress) -> CoverageLog {
        let mut coverage = self.deployments.coverage();
        coverage.append(self.robots.coverage.clone());
        if let Some(seconds) = self.robots.crawl_delay()
            && self.location.files.place.kind().is_server()
            && !plan.has_delay
        {
            coverage.assume(format!("Did not obey `Crawl-delay: {seconds}` in robots.txt, which is meant for other people's crawlers (--delay sets a pause)"));
        }
        self.survey.listed = std::mem::take(&mut plan.listed);
        self.survey.optional_pages = std::mem::take(&mut plan.optional_pages);
        self.prepare_graph(&plan, &mut coverage);
        if let Err(error) = self.request_all(&plan, progress, &mut coverage) {
            coverage.errors.push(error);
        }
        progress.finish();
        note_cut_pages(&self.survey, &mut coverage);
        if let Some(home) = self.survey.home
            && plan.links == Follow::ToTheEnd
            && plan.keeps_all_links
        {
            count_links(&mut self.survey, home);
        }
        coverage
    }

    fn prepare_graph(&mut self, plan: &Plan, coverage: &mut CoverageLog) {
        let links = plan.links;
        let address = &self.location.address;
        if self.robots.is_unknown && links == Follow::ToTheEnd {
            let reason = "no link was followed, since robots.txt could not be read";
            coverage.note(Gap::Links, address.as_str(), reason);
        }
        if self.robots.is_unknown || links == Follow::None {
            return;
        }
        let graph =
            self.graph.get_or_insert_with(|| LinkGraph::new(&self.deployments.main.mount, address));
        graph.reads_links = true;
        let home = self.survey.pages.intern_url(address);
        graph.admit(home, &mut self.survey.pages);
        self.survey.home = Some(home);
        self.survey.is_crawl = links == Follow::ToTheEnd;
        self.survey.keeps_all_links = plan.keeps_all_links;
    }

    fn request_all(
        &mut self,
        plan: &Plan,
        progress: &dyn Progress,
        coverage: &mut CoverageLog,
    ) -> Result<(), Error> {
        let Location { files, address, further_origins, .. } = &self.location;
        let policy =
            LinkPolicy::new(plan.skipped.clone(), &self.robots, files.place.sends_credentials());
        let limit = crawl::limit(plan, files.place.kind().is_server());
        if let Some(graph) = &mut self.graph {
            graph.frontier.prepare(policy.clone(), limit);
        }
        let mut requests = Requests {
            policy: &policy,
            reader: &self.reader,
            deployments: &self.deployments,
            progress,
            workers: Workers::for_place(files.place.kind())?,
            also_needed: merged_needs(&plan.others),
            graph: None,
            error_page: &mut self.error_page,
            alternates: Default::default(),
            survey: &mut self.survey,
        };
        if plan.finds_catch_all {
            request_made_up_url(&mut requests, files, address);
        }
        // Only pages and what they link to belong in the graph.
        requests.graph = self.graph.as_mut();
        requests.request_texts(&plan.pages.iter().map(|(_, url)| *url).collect_vec(), Need::PAGE);
        require_a_response(plan, requests.survey, files)?;
        note_unchecked(plan.pages.iter().copied(), Gap::Page, requests.survey, coverage);

        if !self.robots.is_unknown {
            let crawl = Crawl {
                requests: &mut requests,
                address,
                further_origins,
                requested: &mut self.unlisted_requests,
                limit,
            };
            crawl.run(plan, coverage);
        }
        requests.graph = None;
        request_others(&mut requests, &plan.others, coverage);
        request_built_files(&mut requests, &plan.built_files);
        Ok(())
    }
}

/// A URL is requested once, so all that is needed from it must be known beforehand.
fn merged_needs(others: &[OtherUrl]) -> HashMap<UrlKey, Need> {
    let mut needs = HashMap::<UrlKey, Need>::default();
    for &OtherUrl { key, need, .. } in others {
        needs.entry(key).and_modify(|known| *known = known.and(need)).or_insert(need);
    }
    needs
}

/// Fails when requests were made and none of them got a response.
fn require_a_response(plan: &Plan, survey: &Survey, files: &Mount) -> Result<(), Error> {
    let records = || plan.pages.iter().filter_map(|(key, _)| survey.record(*key));
    if records().any(|record| record.status.is_some()) {
        return Ok(());
    }
    let errors = records().filter_map(PageRecord::error);
    match errors.filter(|error| error.is_without_response()).map(|error| &error.cause).min() {
        Some(cause) => Err(Error::cannot("reach", &files.root, cause)),
        None => Ok(()),
    }
}

fn note_unchecked<'a>(
    urls: impl Iterator<Item = (UrlKey, &'a str)>,
    gap: Gap,
    survey: &Survey,
    coverage: &mut CoverageLog,
) {
    for (key, url) in urls {
        let error = survey.record(key).and_then(PageRecord::error);
        if let Some(error) = error.filter(|error| error.is_inconclusive()) {
            coverage.note(gap, &clip(url, LONGEST_URL), &error.cause);
        }
    }
}

fn note_cut_pages(survey: &Survey, coverage: &mut CoverageLog) {
    for (id, page) in survey.pages.iter() {
        if page.record.as_ref().and_then(PageRecord::html).is_some_and(|html| html.is_cut_off) {
            let reason = "only its first 2 MiB were read, which is all that Googlebot reads";
            coverage.note(Gap::Skipped, survey.pages.url(id).as_str(), reason);
        }
    }
}

/// Requests a URL that cannot exist, to learn what the site sends for a missing page: a catch-all
/// page or its error page.
fn request_made_up_url(requests: &mut Requests, files: &Mount, address: &Address) {
    let url = address.descend(MADE_UP_PATH);
    requests.request(vec![url.clone()], Need::PageOrError);
    if let Some(observation) = requests.survey.observation(url.key()) {
        // A redirect that only adds a slash or a language still ends on the catch-all.
        if observation.target().is_none_or(|target| target.path().contains(MADE_UP_PATH)) {
            requests.survey.catch_all = observation.last().html().map(|html| (url, html));
        } else if observation.last().html().is_some() {
            // It led to a real page, such as the home page or a login.
            *requests.error_page = None;
        }
    }
    if files.place.kind() == PlaceKind::Folder && requests.error_page.is_none() {
        let file = files.place.get(&files.below("404.html"), Need::PAGE);
        *requests.error_page =
            file.ok().and_then(|response| ErrorPage::of(&response, &address.descend("404.html")));
    }
    if let Some((url, _)) = &requests.survey.catch_all {
        log::debug!("the made-up URL {url} gets a page, so any page like that one is a soft 404");
    }
}

fn request_others(requests: &mut Requests, others: &[OtherUrl], coverage: &mut CoverageLog) {
    for same_need in others.chunk_by(|one, other| one.need == other.need) {
        let new = same_need.iter().filter(|other| requests.survey.record(other.key).is_none());
        let new =
            new.map(|other| (other.key, &*other.url)).unique_by(|(key, _)| *key).collect_vec();
        requests.request_texts(&new.iter().map(|(_, url)| *url).collect_vec(), same_need[0].need);
        note_unchecked(new.into_iter(), Gap::Skipped, requests.survey, coverage);
    }
}

fn request_built_files(requests: &mut Requests, files: &[Address]) {
    let mut unsettled = files.iter().collect_vec();
    for spelling in 0..Address::STATIC_SPELLINGS {
        let urls = unsettled.iter().map(|file| file.static_spellings()[spelling].clone()).collect();
        requests.request(urls, Need::PAGE);
        unsettled.retain(|file| requests.survey.indexable_url_of_file(file).is_none());
    }
}
