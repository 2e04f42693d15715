//! The second stage: reads each site's robots.txt and sitemaps, following indexes.
//!
//! Files are fetched and parsed side by side, a wave at a time, and are then taken in the order of
//! a depth-first walk. So nothing depends on which answer came first.

mod children;
mod downloads;
mod failure;
mod loader;
mod robots;

use std::sync::Arc;

use foldhash::HashSet;

use super::coverage::CoverageLog;
use super::discover::{FoundBy, Site};
use super::job::Job;
use crate::fetch::Place;
use crate::lint::Mention;
use crate::model::{Context, Fact, File};
use crate::parse::Parsed;
use crate::value::url::Address;
use loader::Loader;

/// No further file joins a wave that would pass this many bytes, so memory follows the cores and
/// not the site.
pub fn wave_bytes() -> usize {
    const FOR_EACH_THREAD: usize = 4 << 20;
    FOR_EACH_THREAD * rayon::current_num_threads().min(16)
}

/// A sitemap or a robots.txt, while its tree is in memory.
pub struct Sitemap {
    pub parsed: Parsed,
    pub context: Context,
    /// The index of its site among those that are loaded.
    pub site: usize,
    pub place: Arc<dyn Place>,
    /// The place's URL for it.
    pub url: Address,
    pub found_by: FoundBy,
    /// The hash of its contents, if the place gives the same again at little cost.
    pub repeatable_hash: Option<u64>,
    /// Whether it only repeats an earlier file, as `sitemap.xml.gz` may `sitemap.xml`.
    pub is_copy: bool,
}

impl Sitemap {
    pub fn file(&self) -> File<'_> {
        File::new(self.parsed.document(), &self.context)
    }
}

/// What loading showed of one site. Its files are numbered in the order of the waves, copies apart.
#[derive(Default)]
pub struct LoadedSite {
    /// For each file, the facts about the sitemaps that it names.
    pub facts: Vec<Vec<Fact>>,
    pub mentions: Vec<Mention>,
    pub coverage: CoverageLog,
}

/// The waves of all the sites, one site after another.
pub struct Waves<'a> {
    sites: &'a [Site],
    job: &'a Job<'a>,
    current: Option<Loader<'a>>,
    loaded: Vec<LoadedSite>,
    /// The files that earlier sites dealt with, which no later one reads again.
    seen: HashSet<String>,
}

pub fn load<'a>(sites: &'a [Site], job: &'a Job<'a>) -> Waves<'a> {
    Waves { sites, job, current: None, loaded: Vec::new(), seen: HashSet::default() }
}

impl Waves<'_> {
    /// Hands over each wave in turn, and loads the next one meanwhile unless this one is too large.
    pub fn take_each(&mut self, mut take: impl FnMut(Vec<Sitemap>) + Send) {
        let mut next = self.next();
        while let Some(wave) = next {
            let bytes: usize = wave.iter().map(|file| file.parsed.contents().bytes.len()).sum();
            if bytes <= wave_bytes() {
                ((), next) = rayon::join(|| take(wave), || self.next());
            } else {
                take(wave);
                next = self.next();
            }
        }
    }

    /// One for each site, once every wave was taken.
    pub fn finish(self) -> Vec<LoadedSite> {
        self.loaded
    }
}

impl Iterator for Waves<'_> {
    type Item = Vec<Sitemap>;

    fn next(&mut self) -> Option<Vec<Sitemap>> {
        loop {
            let number = self.loaded.len();
            let site = self.sites.get(number)?;
            let mut loader = match self.current.take() {
                Some(loader) => loader,
                None => Loader::new(site, number, self.job, std::mem::take(&mut self.seen)),
            };
            let wave = loader.next_wave();
            if !wave.is_empty() {
                self.current = Some(loader);
                return Some(wave);
            }
            let (loaded, seen) = loader.finish();
            self.loaded.push(loaded);
            self.seen = seen;
        }
    }
}
