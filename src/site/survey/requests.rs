//! Asks for URLs side by side, each once, and keeps a small record of every answer.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::graph::{LinkGraph, PageLinks};
use super::record::Reader;
use crate::Error;
use crate::fetch::{Mount, PlaceKind, Want, Workers};
use crate::model::FetchErrorKind;
use crate::pages::{MOST_HOPS, PageLink, PageRecord, Survey};
use crate::site::job::{Job, Progress};
use crate::value::url::{Address, Key};

/// The links of this many pages are held at once, before they are turned into numbers.
const BATCH_SIZE: usize = 2048;

pub struct Requests<'a> {
    pub reader: Reader<'a>,
    progress: &'a dyn Progress,
    workers: Workers,
    /// What is wanted of some URLs for another reason than the one that they are first asked for.
    pub also_wanted: HashMap<Key, Want>,
    /// While there is one, each page that is read adds its links to it.
    pub graph: Option<LinkGraph>,
    /// The translations of a page all have the same hreflang links, which are kept once.
    alternates: HashSet<Arc<[PageLink]>>,
    pub survey: Survey,
}

impl<'a> Requests<'a> {
    pub fn new(kind: PlaceKind, job: &Job<'a>) -> Result<Self, Error> {
        Ok(Self {
            reader: Reader::new(job),
            progress: job.progress,
            workers: Workers::for_place(kind)?,
            also_wanted: HashMap::default(),
            graph: None,
            alternates: HashSet::default(),
            survey: Survey::default(),
        })
    }

    /// Asks for the public URLs that are new, then for where they redirect, and so on.
    pub fn ask(&mut self, mount: &Mount, mut wave: Vec<Address>, want: Want) {
        for _ in 0..=MOST_HOPS {
            wave = self.ask_once(mount, self.not_yet_asked(wave), want);
        }
    }

    /// Each of these URLs that has no record, once, with its key.
    pub fn not_yet_asked(&self, urls: Vec<Address>) -> Vec<(Key, Address)> {
        let mut keyed: Vec<_> = urls.into_par_iter().map(|url| (url.key(), url)).collect();
        let mut seen = HashSet::default();
        keyed.retain(|(key, _)| !self.survey.records.contains_key(key) && seen.insert(*key));
        keyed
    }

    /// Asks for these URLs alone, and gives those that they redirect to.
    pub fn ask_once(
        &mut self,
        mount: &Mount,
        wave: Vec<(Key, Address)>,
        want: Want,
    ) -> Vec<Address> {
        let mut redirects = Vec::new();
        if wave.is_empty() {
            return redirects;
        }
        self.progress.expect(wave.len());
        if let Some(graph) = &mut self.graph {
            wave.iter().for_each(|(key, url)| graph.add_url(*key, url));
        }
        for batch in wave.chunks(BATCH_SIZE) {
            let ask = |(key, url): &(Key, Address)| self.ask_one(mount, *key, url, want);
            let answers: Vec<_> =
                self.workers.run(|| batch.par_iter().with_max_len(1).map(ask).collect());
            for ((key, _), (mut record, links)) in batch.iter().zip(answers) {
                redirects.extend(record.hop().map(|hop| hop.location.clone()));
                self.share_alternates(&mut record);
                if let Some(graph) = &mut self.graph {
                    graph.add_answer(*key, &record, links, self.survey.listed.contains(key));
                }
                self.survey.records.insert(*key, record);
            }
        }
        redirects
    }

    fn ask_one(
        &self,
        mount: &Mount,
        key: Key,
        url: &Address,
        want: Want,
    ) -> (PageRecord, PageLinks) {
        let (record, page) = if self.progress.is_interrupted() {
            (FetchErrorKind::Unknown.because("the run was interrupted").into(), None)
        } else {
            let want = self.also_wanted.get(&key).map_or(want, |&also| want.and(also));
            self.reader.read(mount, url, want)
        };
        self.progress.advance();
        let links = match (&self.graph, page) {
            (Some(graph), Some(page)) => graph.links_of(&page, &record),
            _ => PageLinks::default(),
        };
        (record, links)
    }

    fn share_alternates(&mut self, record: &mut PageRecord) {
        let Some(own) = record.directives.as_mut().and_then(|all| all.alternates.as_mut()) else {
            return;
        };
        match self.alternates.get(own) {
            Some(known) => *own = known.clone(),
            None => _ = self.alternates.insert(own.clone()),
        }
    }

    /// An error when requests were made and not one got so much as a status.
    pub fn unreachable(&self, mount: &Mount) -> Option<Error> {
        let records = &self.survey.records;
        if records.values().any(|record| record.status.is_some()) {
            return None;
        }
        let errors = records.values().filter_map(PageRecord::error);
        let cause = errors.filter(|error| error.is_unanswered()).map(|error| &error.cause).min()?;
        Some(Error::cannot("reach", &mount.root, cause))
    }
}
