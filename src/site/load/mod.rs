//! The second stage: reads each site's robots.txt and sitemaps, following indexes.
//!
//! Files are fetched and parsed in parallel, a wave at a time, and are then taken in the order of a
//! depth-first walk. So nothing depends on which response came first.

mod children;
mod contexts;
mod downloads;
mod failure;
mod files;
mod gaps;
mod guesses;
pub(super) mod list;
mod loader;
mod queue;
mod robots;
mod sitemap;

use foldhash::HashSet;

use super::discover::FoundSite;
use super::job::Job;
pub use downloads::wave_bytes;
use loader::Loader;
pub use sitemap::{LoadedSite, Sitemap};

/// The waves of all the sites, one site after another.
pub struct Waves<'a> {
    sites: &'a [FoundSite],
    job: &'a Job<'a>,
    current: Option<Loader<'a>>,
    loaded: Vec<LoadedSite>,
    /// The files that earlier sites dealt with, which no later one reads again.
    seen: HashSet<String>,
}

pub fn load<'a>(sites: &'a [FoundSite], job: &'a Job<'a>) -> Waves<'a> {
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
            let site = self.sites.get(self.loaded.len())?;
            let mut loader = match self.current.take() {
                Some(loader) => loader,
                None => Loader::new(site, self.job, std::mem::take(&mut self.seen)),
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
