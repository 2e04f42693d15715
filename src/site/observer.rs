//! Asks for URLs, each once, and keeps a small record of every answer.

use rayon::prelude::*;

use super::mount::Mount;
use super::place::{PlaceKind, Want};
use super::record::Reader;
use super::{Job, Progress};
use crate::Error;
use crate::model::{FetchErrorKind, MOST_HOPS, Survey};
use crate::value::url::Address;

pub struct Observer<'a> {
    pub reader: Reader<'a>,
    progress: &'a dyn Progress,
    /// Threads that wait on a server, apart from those that compute.
    connections: Option<rayon::ThreadPool>,
    pub survey: Survey,
}

impl<'a> Observer<'a> {
    pub fn new(kind: PlaceKind, job: &Job<'a>) -> Result<Self, Error> {
        let pool = match kind {
            PlaceKind::Server { connections } => {
                Some(rayon::ThreadPoolBuilder::new().num_threads(connections).build())
            }
            _ => None,
        };
        let connections =
            pool.transpose().map_err(|cause| Error::cannot("start", "threads", cause))?;
        Ok(Self {
            reader: Reader::new(job),
            progress: job.progress,
            connections,
            survey: Survey::default(),
        })
    }

    /// An error when requests were made and not one got so much as a status.
    pub fn unreachable(&self, mount: &Mount) -> Option<Error> {
        let records = || self.survey.records.values();
        records().all(|record| record.status.is_none()).then_some(())?;
        records()
            .filter_map(|record| record.error())
            .find(|error| error.is_unanswered())
            .map(|error| Error::cannot("reach", &mount.root, &error.cause))
    }

    /// Asks for the public URLs that are new, then for where they redirect, and so on.
    pub fn observe(&mut self, mount: &Mount, mut urls: Vec<Address>, want: Want) {
        for _ in 0..=MOST_HOPS {
            let mut asked = foldhash::HashSet::default();
            urls.retain(|url| {
                let key = url.key();
                !self.survey.records.contains_key(&key) && asked.insert(key)
            });
            if urls.is_empty() {
                break;
            }
            self.progress.expect(urls.len());
            let ask = |url: &Address| {
                let record = match self.progress.is_interrupted() {
                    true => FetchErrorKind::Unknown.because("the run was interrupted").into(),
                    false => self.reader.record(mount, url, want),
                };
                self.progress.advance();
                (url.key(), record)
            };
            let ask_all = || urls.par_iter().with_max_len(1).map(ask).collect::<Vec<_>>();
            let records =
                self.connections.as_ref().map_or_else(ask_all, |pool| pool.install(ask_all));
            urls = records
                .iter()
                .filter_map(|(_, record)| Some(record.hop()?.location.clone()))
                .collect();
            self.survey.records.extend(records);
        }
    }
}
