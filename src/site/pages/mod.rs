//! `--pages`: looks at each listed page, in a folder or on a server.

mod read;
mod unlisted;

use std::path::Path;
use std::sync::atomic::Ordering;

use foldhash::HashSet;
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;

use super::crawl::Trail;
use super::folder::Folder;

use super::place::{Miss, Place, Sought};
use super::plan::Site;
use super::{Input, infer};
use crate::Error;
use crate::config::{Pages, Settings};
use crate::diagnostic::Summary;
use crate::engine::Digest;
use crate::model::{Fact, FactKind, File, Kind, Node, Page};
use crate::value::url::{Address, Key};

pub struct Prober<'a> {
    site: &'a Site,
    /// Where the pages are, when that is not where the sitemaps are.
    elsewhere: Option<Place>,
    address: Option<Address>,
    /// Threads that wait on a server, apart from those that compute.
    connections: Option<rayon::ThreadPool>,
    /// The pages that are still to be looked at, each once.
    pending: HashSet<Key>,
    /// Every listed page, until the folder has been searched for the others.
    listed: Option<HashSet<Key>>,
    shows_progress: bool,
}

impl<'a> Prober<'a> {
    pub fn new(
        site: &'a Site,
        pages: &Pages,
        settings: &Settings,
        digests: &[Digest],
        wants_unlisted: bool,
    ) -> Result<Self, Error> {
        let elsewhere = pages.from.as_deref().map(|from| open(from, site, settings)).transpose()?;
        let is_served = matches!(elsewhere.as_ref().unwrap_or(&site.place), Place::Server { .. });
        let pool = is_served.then(|| {
            rayon::ThreadPoolBuilder::new().num_threads(settings.http.connections).build()
        });
        let keys: Vec<_> =
            digests.iter().flat_map(|digest| &digest.pages).map(|page| page.key).collect();
        let sample = pages.sample.unwrap_or(usize::MAX).min(keys.len());
        Ok(Self {
            site,
            elsewhere,
            address: site.address.clone(),
            connections: pool
                .transpose()
                .map_err(|cause| Error::cannot("start", "threads", cause))?,
            pending: (0..sample).map(|step| keys[step * keys.len() / sample]).collect(),
            listed: (wants_unlisted && site.is_whole).then(|| keys.into_iter().collect()),
            shows_progress: settings.shows_progress,
        })
    }

    fn place(&self) -> &Place {
        self.elsewhere.as_ref().unwrap_or(&self.site.place)
    }

    /// What is amiss with the pages that one file lists.
    pub fn probe(&mut self, file: &File, trail: &mut Trail, summary: &mut Summary) -> Vec<Fact> {
        let own = || file.document.locs().filter(|&loc| file.own_url(loc).is_some());
        if self.address.is_none() {
            self.address = self.infer_address(&infer::urls(own()));
            summary.inferred_addresses.extend(self.address.as_ref().map(ToString::to_string));
        }
        let Some(address) = file.context.address.clone().or_else(|| self.address.clone()) else {
            trail.skip(
                &format!("the pages of {}", file.context.path),
                "the site's address is not known; pass `--base-url`",
            );
            return Vec::new();
        };
        let pages: Vec<_> =
            own().filter(|loc| loc.key().is_some_and(|key| self.pending.remove(&key))).collect();
        let thumbnails = pages
            .iter()
            .flat_map(|loc| loc.entry().descendants())
            .filter(|node| node.kind() == Kind::Thumbnail);
        let nodes: Vec<_> = pages.iter().copied().chain(thumbnails).collect();

        let bar = if self.shows_progress {
            ProgressBar::new(nodes.len() as u64)
        } else {
            ProgressBar::hidden()
        };
        let look = || {
            nodes
                .par_iter()
                .progress_with(bar.clone())
                .map(|&node| self.look_at(node, file, &address))
                .collect()
        };
        let outcomes: Vec<_> =
            self.connections.as_ref().map_or_else(look, |pool| pool.install(look));
        bar.finish_and_clear();

        if let Place::Server { client, root } = self.place()
            && !client.has_answered.load(Ordering::Relaxed)
            && let Some(cause) = outcomes.iter().find_map(|outcome| {
                outcome.as_ref().err().filter(|miss| matches!(miss, Miss::Failed(_)))
            })
        {
            trail.errors.push(Error::cannot("reach", root, cause.cause()));
            self.pending.clear();
            return Vec::new();
        }
        let mut facts = Vec::new();
        for (node, outcome) in nodes.into_iter().zip(outcomes) {
            summary.pages +=
                usize::from(node.kind().is_loc() && !matches!(outcome, Err(Miss::Unchecked(_))));
            match outcome {
                Ok(kind) => facts.extend(kind.map(|kind| kind.at(node.value_span()))),
                Err(Miss::Failed(failure)) => {
                    facts.push(FactKind::Page(Page::Failed(failure)).at(node.value_span()))
                }
                Err(Miss::Unchecked(reason)) => trail.skip(node.text(), &reason),
            }
        }
        if let (Some(listed), Place::Folder(folder)) = (self.listed.take(), self.place()) {
            facts.extend(unlisted::pages(folder, &address, &listed, file));
        }
        facts
    }

    fn look_at(
        &self,
        node: Node,
        file: &File,
        address: &Address,
    ) -> Result<Option<FactKind>, Miss> {
        let Some(url) = node.address() else { return Ok(None) };
        if node.kind() == Kind::Thumbnail {
            // Thumbnails often live on a CDN, and one that cannot be measured is no finding.
            let handle = self.place().locate(Some(address), &url, Sought::File).ok();
            return Ok(handle.and_then(|handle| read::image_size(self.place(), &handle)));
        }
        let handle = self.place().locate(Some(address), &url, Sought::Page)?;
        Ok(read::page(self.place(), &handle, &url, address, &file.context.policy.engines)?
            .map(FactKind::Page))
    }

    fn infer_address(&self, pages: &[Address]) -> Option<Address> {
        match self.place() {
            Place::Folder(folder) => infer::best_fit(pages, |below| folder.page(below).is_ok()),
            Place::Server { root, .. } => {
                let first = pages.first()?;
                first
                    .join(root.path())
                    .filter(|address| first.below(address).is_some())
                    .or_else(|| first.join("/"))
            }
            Place::Nowhere => None,
        }
    }
}

fn open(from: &str, site: &Site, settings: &Settings) -> Result<Place, Error> {
    let Input::Server(url) = Input::named(from.as_ref())? else {
        Path::new(from).read_dir().map_err(|cause| Error::cannot("read", from, cause))?;
        return Ok(Place::Folder(Folder::new(Path::new(from))));
    };
    let mut options = settings.http.clone();
    // The headers were meant for the server that has the sitemaps, if there is one.
    if matches!(&site.place, Place::Server { client, .. } if !client.home.is(&url.origin)) {
        options.headers.clear();
    }
    Ok(Place::server(url.into_folder(), options))
}
