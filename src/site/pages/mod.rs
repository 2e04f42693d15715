//! `--pages`: observes what a site's sitemaps name, in a folder or on a server.

mod unlisted;

use foldhash::HashSet;
use itertools::Itertools;

use super::layout::Site;
use super::mount::Mount;
use super::observer::Observer;
use super::place::{PlaceKind, Want};
use super::trail::Trail;
use super::{Job, Pages, hosting, infer};
use crate::Error;
use crate::diagnostic::{Gap, Summary};
use crate::lint::{self, Digest};
use crate::model::{Fact, File, Kind, Node, Step, Survey};
use crate::source::{LONGEST_URL, clip};
use crate::value::url::{Address, Key};

/// A picture gives its size near its start, though metadata may come first.
const PICTURE_START: Want = Want::Start(256 << 10);

/// Gathers the `Survey` of one site, a file at a time.
pub struct Surveyor<'a> {
    job: &'a Job<'a>,
    /// Where the pages are, before a host serves them.
    files: Mount,
    observer: Observer<'a>,
    /// The pages that are still to be looked at, each once.
    pending: HashSet<Key>,
    listed: HashSet<Key>,
    is_sampled: bool,
}

impl<'a> Surveyor<'a> {
    pub fn new(
        site: &Site,
        pages: &Pages,
        job: &'a Job,
        digests: &[Digest],
    ) -> Result<Self, Error> {
        let mut files = site.mount.clone();
        if let Some(from) = &pages.from {
            (files.place, files.root) = (from.place.clone(), from.root.clone().into_folder());
        }
        let listed: HashSet<_> =
            digests.iter().flat_map(|digest| &digest.pages).map(|page| page.key).collect();
        // A stride would fall in step with a sitemap that alternates languages.
        let rank = |key: &Key| xxhash_rust::xxh3::xxh3_64_with_seed(&key.to_le_bytes(), pages.seed);
        let pending = pages.sample.map_or_else(
            || listed.clone(),
            |size| listed.iter().copied().k_smallest_by_key(size.min(listed.len()), rank).collect(),
        );
        Ok(Self {
            job,
            observer: Observer::new(files.place.kind(), job)?,
            files,
            pending,
            listed,
            is_sampled: pages.sample.is_some(),
        })
    }

    pub fn survey(&self) -> &Survey {
        &self.observer.survey
    }

    /// Observes the pages that one file lists, and what their entries name.
    pub fn observe(&mut self, file: &File, trail: &mut Trail, summary: &mut Summary) {
        let own = || file.document.locs().filter(|&loc| file.own_url(loc).is_some());
        if self.files.address.is_none() {
            self.files.address = self.infer_address(&infer::urls(own()));
            summary.inferred_addresses.extend(self.files.address.as_ref().map(ToString::to_string));
        }
        let is_chosen =
            |loc: &Node| loc.key().map_or(!self.is_sampled, |key| self.pending.remove(&key));
        let (pages, others): (Vec<_>, Vec<_>) = file
            .document
            .locs()
            .filter(is_chosen)
            .partition(|&loc| file.own_url(loc).is_some() && loc.request_key().is_some());
        for loc in others {
            let reason = if loc.url().is_some() {
                "it is not on the site's origin"
            } else {
                "it is not a URL that can be requested"
            };
            trail.note(Gap::Page, &clip(loc.text(), LONGEST_URL), reason);
        }
        if pages.is_empty() {
            return;
        }
        let Some(address) = file.context.address.clone().or_else(|| self.files.address.clone())
        else {
            return trail.note(
                Gap::Page,
                &format!("the pages of {}", file.context.path),
                "the site's address is not known; pass `--base-url`",
            );
        };
        let mount = hosting::deploy(&Mount { address: Some(address), ..self.files.clone() });

        self.observer.observe(
            &mount,
            pages.iter().filter_map(|loc| loc.address()).collect(),
            Want::Page,
        );
        let steps = || self.observer.survey.steps.values();
        if steps().all(|step| step.status.is_none())
            && let Some(miss) = steps().filter_map(Step::miss).find(|miss| miss.is_silence())
        {
            trail.errors.push(Error::cannot("reach", &mount.root, &miss.cause));
            self.pending.clear();
            return self.observer.survey.steps.clear();
        }
        for loc in &pages {
            let Some(key) = loc.request_key() else { continue };
            self.observer
                .survey
                .first_listings
                .entry(key)
                .or_insert_with(|| file.spot(loc.value_span()));
            match self.observer.survey.steps.get(&key).and_then(Step::miss) {
                Some(miss) if miss.is_inconclusive() => {
                    trail.note(Gap::Page, &clip(loc.text(), LONGEST_URL), &miss.cause)
                }
                _ => summary.pages += 1,
            }
        }
        if lint::observes(Kind::Thumbnail, &self.job.settings.judge(&file.context.path)) {
            let thumbnails = pages
                .iter()
                .flat_map(|loc| loc.entry().descendants())
                .filter(|node| node.kind() == Kind::Thumbnail);
            self.observer.observe(
                &mount,
                thumbnails.filter_map(Node::address).collect(),
                PICTURE_START,
            );
        }
    }

    /// The pages that were built and are in no sitemap.
    pub fn unlisted(&self, file: &File) -> Vec<Fact> {
        unlisted::pages(&self.files, &self.listed, file)
    }

    fn infer_address(&self, pages: &[Address]) -> Option<Address> {
        match self.files.place.kind() {
            PlaceKind::Folder => infer::best_fit(pages, |path| {
                hosting::candidates(path).any(|path| self.files.has_file(&path))
            }),
            PlaceKind::Server { .. } => {
                let first = pages.first()?;
                first
                    .join(self.files.root.path())
                    .filter(|address| first.below(address).is_some())
                    .or_else(|| first.join("/"))
            }
            PlaceKind::Stream => None,
        }
    }
}
