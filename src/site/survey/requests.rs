//! Asks for URLs side by side, each once, and keeps a small record of every answer.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::record::Reader;
use crate::Error;
use crate::model::{FetchErrorKind, MOST_HOPS, PageRecord, Survey};
use crate::site::job::{Job, Progress};
use crate::site::mount::Mount;
use crate::site::place::{PlaceKind, Want};
use crate::site::workers::Workers;
use crate::value::url::{Address, Key};

pub struct Requests<'a> {
    pub reader: Reader<'a>,
    progress: &'a dyn Progress,
    workers: Workers,
    /// What is wanted of some URLs for another reason than the one that they are first asked for.
    pub also_wanted: HashMap<Key, Want>,
    pub survey: Survey,
}

impl<'a> Requests<'a> {
    pub fn new(kind: PlaceKind, job: &Job<'a>) -> Result<Self, Error> {
        Ok(Self {
            reader: Reader::new(job),
            progress: job.progress,
            workers: Workers::for_place(kind)?,
            also_wanted: HashMap::default(),
            survey: Survey::default(),
        })
    }

    /// Asks for the public URLs that are new, then for where they redirect, and so on.
    pub fn ask(&mut self, mount: &Mount, mut wave: Vec<(Address, Want)>) {
        for _ in 0..=MOST_HOPS {
            let mut asked = HashSet::default();
            wave.retain(|(url, _)| {
                let key = url.key();
                !self.survey.records.contains_key(&key) && asked.insert(key)
            });
            if wave.is_empty() {
                break;
            }
            self.progress.expect(wave.len());
            let ask = |(url, want): &(Address, Want)| self.ask_one(mount, url, *want);
            let records: Vec<_> =
                self.workers.run(|| wave.par_iter().with_max_len(1).map(ask).collect());
            let mut redirects = Vec::new();
            for ((url, want), record) in wave.into_iter().zip(records) {
                redirects.extend(record.hop().map(|hop| (hop.location.clone(), want)));
                self.survey.records.insert(url.key(), record);
            }
            wave = redirects;
        }
    }

    fn ask_one(&self, mount: &Mount, url: &Address, want: Want) -> PageRecord {
        let record = if self.progress.is_interrupted() {
            FetchErrorKind::Unknown.because("the run was interrupted").into()
        } else {
            let also = self.also_wanted.get(&url.key());
            self.reader.record(mount, url, also.map_or(want, |&also| want.and(also)))
        };
        self.progress.advance();
        record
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
