//! Requests URLs in parallel, each once, and keeps a small record of every response.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rayon::prelude::*;

use super::deployments::Deployments;
use super::error_page::ErrorPage;
use super::link_policy::LinkPolicy;
use super::links::{LinkGraph, PageLinks};
use super::progress::Progress;
use super::reader::ReadPage;
use super::reader::Reader;
use crate::fetch::Fallible;
use crate::fetch::{Need, Workers};
use crate::model::FetchError;
use crate::model::FetchErrorKind;
use crate::pages::Skip;
use crate::pages::{MOST_HOPS, PageId, PageLink, PageRecord, Survey};
use crate::source::Reading;
use crate::value::url::{Address, UrlKey};

/// The links of this many pages are held at once, before they are turned into ids.
const BATCH_SIZE: usize = 1024;

pub struct Requests<'a> {
    pub reader: &'a Reader,
    pub deployments: &'a Deployments,
    pub progress: &'a dyn Progress,
    pub workers: Workers,
    pub policy: &'a LinkPolicy,
    pub error_page: &'a mut Option<ErrorPage>,
    /// What else is needed from some URLs, so that their one request serves every purpose.
    pub also_needed: HashMap<UrlKey, Need>,
    /// While this is set, each page that is read adds its links to the graph.
    pub graph: Option<&'a mut LinkGraph>,
    /// The translations of a page all have the same hreflang links, which are kept once.
    pub alternates: HashSet<Arc<[PageLink]>>,
    pub survey: &'a mut Survey,
}

/// A page, and its URL as the sitemap or the redirect spelled it.
pub type Request = (PageId, Address);

struct PageResponse {
    record: PageRecord,
    links: PageLinks,
    error_page: Option<Box<ErrorPage>>,
}

impl From<FetchError> for PageResponse {
    fn from(error: FetchError) -> Self {
        Self { record: error.into(), links: PageLinks::default(), error_page: None }
    }
}

impl Fallible for PageResponse {
    fn error(&self) -> Option<&FetchError> {
        self.record.error()
    }
}

impl Requests<'_> {
    /// Requests the URLs that are new, then those that they redirect to, and so on.
    pub fn request(&mut self, mut urls: Vec<Address>, need: Need) {
        for _ in 0..=MOST_HOPS {
            let requests = self.new_requests(urls);
            self.progress.expect(requests.len());
            urls = self.send(&requests, need);
        }
    }

    /// The same for URLs that are still text. Parsed, a million would take hundreds of megabytes.
    pub fn request_texts(&mut self, texts: &[&str], need: Need) {
        let mut redirects = Vec::new();
        self.progress.expect(texts.len());
        for batch in texts.chunks(BATCH_SIZE) {
            let urls = batch.par_iter().filter_map(|text| text.parse().ok()).collect();
            let requests = self.new_requests(urls);
            (requests.len()..batch.len()).for_each(|_| self.progress.advance());
            redirects.extend(self.send(&requests, need));
        }
        self.request(redirects, need);
    }

    /// A request for each of these URLs that has no record yet.
    pub fn new_requests(&mut self, urls: Vec<Address>) -> Vec<Request> {
        let with_path_and_query = |url: Address| {
            let path_and_query = url.normal_path_and_query();
            (url.origin.key_of(&path_and_query), path_and_query, url)
        };
        let urls: Vec<_> = urls.into_par_iter().map(with_path_and_query).collect();
        let pages = &mut self.survey.pages;
        let mut queued = HashSet::default();
        let new_request = |(key, path_and_query, url): (UrlKey, String, Address)| {
            let page = pages.intern(key, &url, &path_and_query);
            (pages[page].record.is_none() && queued.insert(page)).then_some((page, url))
        };
        urls.into_iter().filter_map(new_request).collect()
    }

    /// Sends these requests without following redirects, and gives the redirects' targets.
    pub fn send(&mut self, requests: &[Request], need: Need) -> Vec<Address> {
        if let Some(graph) = &self.graph {
            for (page, _) in requests {
                graph.admit(*page, &mut self.survey.pages);
            }
        }
        let mut redirects = Vec::new();
        for batch in requests.chunks(BATCH_SIZE) {
            for (page, PageResponse { mut record, links, error_page }) in
                self.send_batch(batch, need)
            {
                if let Some(error_page) = error_page {
                    *self.error_page = Some(*error_page);
                }
                redirects.extend(record.hop().map(|hop| hop.location.clone()));
                if self.survey.is_crawl && !self.survey.keeps_all_links {
                    record.retain_alternates(|link| !self.survey.listed.contains(link.key));
                }
                self.share_alternates(&mut record);
                if let Some(graph) = &mut self.graph {
                    graph.add_page(page, &record, links, self.survey);
                }
                self.survey.pages[page].record = Some(record);
            }
        }
        // A signed-in page may refresh to `/logout` after a while.
        redirects.retain(|url| !self.skip_if_action(url));
        redirects
    }

    fn skip_if_action(&mut self, url: &Address) -> bool {
        let is_action = self.policy.may_act(&url.normal_path_and_query())
            && !self.survey.listed.contains(url.key());
        if is_action {
            let page = self.survey.pages.intern_url(url);
            self.survey.pages[page].skipped = Some(Skip::Action);
        }
        is_action
    }

    /// Gives the responses in the order of the requests.
    fn send_batch(&mut self, batch: &[Request], need: Need) -> Vec<(PageId, PageResponse)> {
        let Self {
            reader,
            deployments,
            progress,
            also_needed,
            graph,
            survey,
            workers,
            error_page,
            ..
        } = self;
        let read = |&number: &usize, url: &Address| {
            if progress.is_interrupted() {
                return FetchErrorKind::Unknown.because("the run was interrupted").into();
            }
            let _reading = Reading::of(url.as_str());
            let also_needed = also_needed.get(&survey.pages[batch[number].0].key);
            let need = also_needed.map_or(need, |&also| need.and(also));
            let ReadPage { record, open, error_page } =
                reader.read(deployments.mount_for(url), url, need, error_page.as_ref());
            progress.advance();
            let links = match (&graph, open) {
                (Some(graph), Some(open)) => graph.links_of(&open, &record, survey),
                _ => PageLinks::default(),
            };
            PageResponse { record, links, error_page: error_page.map(Box::new) }
        };
        let mut order = (0..batch.len()).collect_vec();
        if deployments.main.mount.place.kind().is_server() {
            // Spread neighbouring URLs apart, so that one failing section does not look like a
            // failing server.
            order.sort_unstable_by_key(|number| number.reverse_bits());
        }
        let requests = order.into_iter().map(|number| (number, batch[number].1.clone()));
        let mut responses = workers.send(requests, read);
        responses.sort_unstable_by_key(|(number, _)| *number);
        responses.into_iter().map(|(number, response)| (batch[number].0, response)).collect()
    }

    fn share_alternates(&mut self, record: &mut PageRecord) {
        let Some(alternates) = record.directives.as_mut().and_then(|all| all.alternates.as_mut())
        else {
            return;
        };
        match self.alternates.get(alternates) {
            Some(known) => *alternates = known.clone(),
            None => _ = self.alternates.insert(alternates.clone()),
        }
    }
}
