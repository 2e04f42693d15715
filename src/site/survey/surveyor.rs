//! `--pages`: the steps of one site's survey, in their order.

use std::collections::hash_map::Entry;

use foldhash::HashSet;
use itertools::Itertools;
use rayon::prelude::*;

use super::requests::Requests;
use super::wanted::{EXTRAS, WantedByEntry, want_of};
use super::{Surveyed, patterns, previous};
use crate::Error;
use crate::diagnostic::Gap;
use crate::fetch::{Mount, Want};
use crate::hosting::Deployment;
use crate::model::FactKind;
use crate::pages::PageRecord;
use crate::rules::Evidence;
use crate::site::analysis::SiteAnalysis;
use crate::site::coverage::CoverageLog;
use crate::site::discover::{Site, infer};
use crate::site::job::{Job, Pages};
use crate::source::{FileSpan, LONGEST_URL, clip};
use crate::value::url::{Address, Key};

pub struct Surveyor<'a> {
    pub(super) site: &'a Site,
    pub(super) job: &'a Job<'a>,
    pub(super) pages: &'a Pages,
    pub(super) analysis: &'a SiteAnalysis,
    pub(super) further_origins: &'a [Address],
    /// Where the pages are, before a host serves them.
    pub(super) files: Mount,
    /// One for each address that the site's sitemaps have, and nearly always one in all.
    pub(super) deployments: Vec<Deployment>,
    pub(super) requests: Requests<'a>,
    pub(super) surveyed: Surveyed,
}

/// The pages that are asked for on behalf of one file.
struct Batch<'a> {
    file: usize,
    mount: Mount,
    entries: Vec<(Key, &'a WantedByEntry)>,
}

impl<'a> Surveyor<'a> {
    pub fn new(
        site: &'a Site,
        analysis: &'a SiteAnalysis,
        pages: &'a Pages,
        job: &'a Job,
    ) -> Result<Self, Error> {
        let files = pages.mount_for(site);
        let mut requests = Requests::new(files.place.kind(), job)?;
        let listings = analysis.files.iter().flat_map(|file| &file.digest.pages);
        requests.survey.listed = listings.map(|page| page.key).collect();
        Ok(Self {
            site,
            job,
            pages,
            analysis,
            further_origins: pages.further_origins(site),
            files,
            deployments: Vec::new(),
            requests,
            surveyed: Surveyed::default(),
        })
    }

    pub fn run(mut self, loaded: &CoverageLog) -> Surveyed {
        let batches = self.choose_pages();
        self.gather_wants(&batches);
        // Sitemaps that an override gives another address are guests of the site.
        let main = batches
            .iter()
            .find(|batch| batch.mount.address == self.files.address)
            .or(batches.first());
        let whole_site =
            main.and_then(|batch| self.prepare_whole_site(batch.file, &batch.mount, loaded));
        match self.ask_for_pages(&batches) {
            Ok(()) => {
                batches.iter().for_each(|batch| self.tally(batch));
                if let Some(whole_site) = whole_site {
                    self.survey_whole_site(whole_site);
                }
                self.ask_for_extras(&batches);
                self.ask_for_stylesheets();
                self.requests.survey.patterns = patterns::of(&self.requests.survey, self.analysis);
                self.compare_with_previous();
            }
            Err(error) => {
                self.surveyed.coverage.errors.push(error);
                self.requests.survey.records.clear();
            }
        }
        self.job.progress.finish();
        let host_files = self.deployments.into_iter().flat_map(|deployment| deployment.files);
        Surveyed {
            survey: Some(self.requests.survey),
            host_files: host_files.collect(),
            ..self.surveyed
        }
    }

    /// Each page of the sample, or else of the site, under the first entry that lists it.
    fn choose_pages(&mut self) -> Vec<Batch<'a>> {
        let (mut unchosen, mut batches) = (self.sample(), Vec::new());
        for (file, wanted) in self.analysis.wanted.files.iter().enumerate() {
            let mut entries = Vec::new();
            for entry in &wanted.entries {
                let is_chosen = match entry.listed {
                    Some(key) => unchosen.remove(&key),
                    None => self.pages.sample.is_none(),
                };
                match &entry.page {
                    _ if !is_chosen => {}
                    Ok(key) => entries.push((*key, entry)),
                    Err(page) => self.surveyed.coverage.note(Gap::Page, &page.url, page.reason),
                }
            }
            if entries.is_empty() {
                continue;
            }
            self.infer_address(file);
            match self.mount_for(file) {
                Some(mount) => batches.push(Batch { file, mount, entries }),
                None => self.surveyed.coverage.note(
                    Gap::Page,
                    &format!("the pages of {}", self.analysis.files[file].context.path),
                    "the site's address is not known; pass `--base-url`, and `--pages-from` if a server renders the pages",
                ),
            }
        }
        batches
    }

    fn sample(&self) -> HashSet<Key> {
        let listed = &self.requests.survey.listed;
        let Some(size) = self.pages.sample else { return listed.clone() };
        // Taking every nth URL would fall in step with a sitemap that alternates languages.
        let rank =
            |key: &Key| xxhash_rust::xxh3::xxh3_64_with_seed(&key.to_le_bytes(), self.pages.seed);
        listed.iter().copied().k_smallest_by_key(size.min(listed.len()), rank).collect()
    }

    fn infer_address(&mut self, file: usize) {
        if self.files.address.is_some() {
            return;
        }
        let wanted = &self.analysis.wanted;
        let keys = wanted.files[file].entries.iter().flat_map(|entry| &entry.page);
        let urls =
            keys.filter_map(|&key| wanted.address(key)).take(infer::SAMPLE_SIZE).collect_vec();
        self.files.address = infer::from_pages(&self.files, &urls);
        self.surveyed.inferred_address = self.files.address.clone();
    }

    /// The site as visitors will meet it at the address of this file.
    fn mount_for(&mut self, file: usize) -> Option<Mount> {
        let own_address = self.analysis.files[file].context.address.as_ref();
        let address = own_address.or(self.files.address.as_ref())?;
        let is_at_address = |known: &&Deployment| known.mount.address.as_ref() == Some(address);
        if let Some(known) = self.deployments.iter().find(is_at_address) {
            return Some(known.mount.clone());
        }
        let files = Mount { address: Some(address.clone()), ..self.files.clone() };
        let deployment =
            self.deployments.push_mut(Deployment::new(&files, self.job.settings.hosting));
        for assumption in &deployment.assumptions {
            self.surveyed.coverage.assume(assumption.clone());
        }
        for (file, cause) in &deployment.gaps {
            self.surveyed.coverage.note(Gap::Rules, file, cause);
        }
        Some(deployment.mount.clone())
    }

    /// A URL is asked for once, so all that is wanted of it must be known before that.
    fn gather_wants(&mut self, batches: &[Batch]) {
        let entries = batches.iter().flat_map(|batch| &batch.entries);
        for &(key, kind) in entries.flat_map(|(_, entry)| &entry.extras) {
            let want = want_of(kind);
            self.requests
                .also_wanted
                .entry(key)
                .and_modify(|known| *known = known.and(want))
                .or_insert(want);
        }
    }

    /// Fails when the server cannot be reached at all.
    fn ask_for_pages(&mut self, batches: &[Batch]) -> Result<(), Error> {
        let wanted = &self.analysis.wanted;
        for alike in batches.chunk_by(|one, other| one.mount.address == other.mount.address) {
            let entries = alike.par_iter().flat_map(|batch| &batch.entries);
            let urls = entries.filter_map(|&(key, _)| wanted.address(key));
            self.requests.ask(&alike[0].mount, urls.collect(), Want::PAGE);
            if let Some(error) = self.requests.unreachable(&alike[0].mount) {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Counts what the pages answered, and notes those that gave no verdict.
    fn tally(&mut self, batch: &Batch) {
        let survey = &mut self.requests.survey;
        let path = &self.analysis.files[batch.file].context.path;
        for &(key, entry) in &batch.entries {
            let Some(record) = survey.records.get(&key) else { continue };
            match record.error() {
                Some(error) if error.is_inconclusive() => {
                    let url = clip(self.analysis.wanted.text(key), LONGEST_URL);
                    self.surveyed.coverage.note(Gap::Page, &url, &error.cause);
                }
                _ => self.surveyed.pages += 1,
            }
            let Entry::Vacant(first) = survey.first_listings.entry(key) else { continue };
            first.insert(FileSpan { path: path.clone(), span: entry.span });
            survey.answered += usize::from(record.body().is_some());
            if let Some(html) = record.html()
                && !html.has_canonical
            {
                survey.bodies.entry(html.hash).or_insert((0, key)).0 += 1;
            }
        }
    }

    /// Asks for the alternates and media of the chosen pages, unless they are listed themselves.
    fn ask_for_extras(&mut self, batches: &[Batch]) {
        let wanted = &self.analysis.wanted;
        let by_address = batches.chunk_by(|one, other| one.mount.address == other.mount.address);
        for (alike, (kind, want)) in by_address.cartesian_product(EXTRAS) {
            let mount = &alike[0].mount;
            let is_named = |url: &Address| {
                mount
                    .address
                    .iter()
                    .chain(self.further_origins)
                    .any(|named| named.origin.is(&url.origin))
            };
            let survey = &self.requests.survey;
            let (mut wave, mut keys) = (Vec::new(), HashSet::default());
            for batch in alike {
                let extras = batch.entries.iter().flat_map(|(_, entry)| &entry.extras);
                for &(key, _) in extras.filter(|(_, own)| *own == kind) {
                    let is_new =
                        !survey.listed.contains(&key) && !survey.records.contains_key(&key);
                    if is_new && keys.insert(key) {
                        wave.extend(wanted.address(key).filter(is_named));
                    }
                }
            }
            self.requests.ask(mount, wave.clone(), want);
            for url in wave {
                let error =
                    self.requests.survey.records.get(&url.key()).and_then(PageRecord::error);
                if let Some(error) = error.filter(|error| error.is_inconclusive()) {
                    self.surveyed.coverage.note(Gap::Aside, url.as_str(), &error.cause);
                }
            }
        }
    }

    fn compare_with_previous(&mut self) {
        let Some(release) = &self.pages.previous else { return };
        let (survey, surveyed) = (&mut self.requests.survey, &mut self.surveyed);
        surveyed.overlap_with_previous = previous::compare(survey, release, &mut surveyed.coverage);
        if survey.previous.is_some() {
            surveyed.whole_evidence.push(Evidence::Previous);
        }
    }

    fn ask_for_stylesheets(&mut self) {
        for (file, wanted) in self.analysis.wanted.files.iter().enumerate() {
            let Some((span, reference)) = &wanted.stylesheet else { continue };
            let Some(mount) = self.mount_for(file) else { continue };
            let base =
                self.analysis.files[file].context.location.as_ref().or(mount.address.as_ref());
            let Some(url) = base.and_then(|base| base.join(reference)) else { continue };
            self.requests.ask(&mount, vec![url.clone()], Want::Start(0));
            let seen = self.requests.survey.observation(url.key());
            if let Some(error) = seen.and_then(|seen| seen.last().error())
                && error.is_missing()
            {
                let fact = FactKind::StylesheetMissing(error.clone()).at(*span);
                self.surveyed.facts.push((file, fact));
            }
        }
    }
}
