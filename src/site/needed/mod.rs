//! What the rules need to know of a site's URLs. It is gathered from the first reading of each
//! file, so that the survey needs no tree.

pub mod base_path;

use crate::diagnostic::{CoverageLog, Gap};
use crate::site::Purpose;
use foldhash::HashMap;
use std::collections::BTreeMap;

use crate::fetch::Need;
use crate::lint;
use crate::model::{File, FileFormat, Kind, Node};
use crate::rules::Evidence;
use crate::site::discover::FoundSite;
use crate::site::job::{CAN_SURVEY, Job};
use crate::source::{LONGEST_URL, Span, clip, thousands};
use crate::value::reference;
use crate::value::url::{Address, UrlKey};
use base_path::Suspects;

/// What an entry may name besides its page, and how much of each is read. A thumbnail gives its
/// size near its start, and the first bytes of other media show whether a web page came instead.
/// Greater needs come first, since each URL is requested once and one may redirect to another.
pub const EXTRAS: [(Kind, Need); 6] = [
    (Kind::Alternate, Need::PAGE),
    (Kind::Thumbnail, Need::Start(64 << 10)),
    (Kind::ImageLoc, Need::Start(64)),
    (Kind::ContentLoc, Need::Start(64)),
    (Kind::PlayerLoc, Need::Start(64)),
    (Kind::MediaUrl, Need::Start(64)),
];

/// The text of each URL to request, once however many entries name it.
#[derive(Default)]
pub struct NeededUrls {
    texts: HashMap<UrlKey, Box<str>>,
    /// How often images and videos are named on each origin that may not be requested.
    media_elsewhere: BTreeMap<String, usize>,
}

#[derive(Default)]
pub struct NeededByFile {
    pub entries: Vec<NeededByEntry>,
    /// Where the file names its stylesheet, and the reference itself.
    pub stylesheet: Option<(Span, String)>,
    pub base_path: Option<Suspects>,
}

pub struct NeededByEntry {
    /// The key of the URL as it is listed, if it is a URL.
    pub listed: Option<UrlKey>,
    pub span: Span,
    /// The key of the URL to request.
    pub page: Result<UrlKey, Box<Unrequested>>,
    /// Its alternates and media that may be requested.
    pub extras: Box<[(UrlKey, Kind)]>,
}

pub struct Unrequested {
    pub url: String,
    pub reason: &'static str,
}

impl NeededByFile {
    pub fn of(file: &File, site: &FoundSite, job: &Job, urls: &mut NeededUrls) -> Self {
        let mut needed = Self::default();
        if CAN_SURVEY && job.needs(Evidence::BasePath) {
            needed.base_path = Suspects::of(file);
        }
        if CAN_SURVEY && let Some(pages) = &job.pages {
            needed.entries = urls.entries_of(file, pages.further_origins(site), job);
            let is_sitemap =
                !matches!(file.document.format, FileFormat::Robots | FileFormat::Unknown);
            if is_sitemap && job.needs(Evidence::Stylesheet) {
                let decoded = |span: Span| (span, reference::decode(span.of(file.text())));
                needed.stylesheet = file.document.stylesheet.map(decoded);
            }
        }
        needed
    }
}

impl NeededByEntry {
    pub fn url<'a>(&'a self, urls: &'a NeededUrls) -> &'a str {
        match &self.page {
            Ok(key) => urls.text(*key),
            Err(page) => &page.url,
        }
    }
}

impl NeededUrls {
    pub fn append(&mut self, other: Self) {
        for (key, url) in other.texts {
            self.texts.entry(key).or_insert(url);
        }
        for (origin, files) in other.media_elsewhere {
            *self.media_elsewhere.entry(origin).or_default() += files;
        }
    }

    pub fn note_media_elsewhere(&self, coverage: &mut CoverageLog) {
        for (origin, &files) in &self.media_elsewhere {
            let reason = format!(
                "it has {} of the listed images and videos, which are only requested with `--allow-origin {origin}`",
                thousands(files)
            );
            coverage.note(Gap::Skipped, origin, &reason);
        }
    }

    /// The URL as its first entry wrote it.
    pub fn text(&self, key: UrlKey) -> &str {
        &self.texts[&key]
    }

    pub fn address(&self, key: UrlKey) -> Option<Address> {
        self.text(key).parse().ok()
    }

    fn entries_of(
        &mut self,
        file: &File,
        further_origins: &[Address],
        job: &Job,
    ) -> Vec<NeededByEntry> {
        if !file.document.format.lists_pages() {
            return Vec::new();
        }
        let settings = job.settings.for_file(file.context.path());
        let kinds: Vec<_> = EXTRAS
            .into_iter()
            .map(|(kind, _)| kind)
            .filter(|&kind| {
                job.purpose == Purpose::Check
                    && file.document.holds(kind)
                    && lint::observes(kind, &settings)
            })
            .collect();
        // Other origins, such as a CDN's, are only requested if the user allows them.
        let may_be_requested = |node: Node| {
            let Some(origin) = node.origin() else { return false };
            match &file.context.address {
                Some(address) if address.origin.is(origin) => true,
                None if file.own_url(node).is_some() => true,
                _ => further_origins.iter().any(|further| further.origin.is(origin)),
            }
        };
        let mut entries = Vec::with_capacity(file.document.size_hint());
        for loc in file.document.locs() {
            let mut extras = Vec::new();
            for node in loc.entry().descendants().filter(|node| kinds.contains(&node.kind())) {
                if may_be_requested(node.url_node()) {
                    extras.extend(self.add(node.url_node()).map(|key| (key, node.kind())));
                } else if let Some(origin) = node.origin() {
                    *self.media_elsewhere.entry(origin.text.clone()).or_default() += 1;
                }
            }
            let page = self.add_page(loc, file);
            entries.push(NeededByEntry {
                listed: loc.key(),
                span: loc.value_span(),
                page,
                extras: extras.into(),
            });
        }
        entries
    }

    fn add_page(&mut self, loc: Node, file: &File) -> Result<UrlKey, Box<Unrequested>> {
        if file.own_url(loc).is_some()
            && let Some(key) = self.add(loc)
        {
            return Ok(key);
        }
        let reason = match loc.url() {
            Some(_) => "it has another host or scheme than the site",
            None => "it is not a URL that can be requested",
        };
        Err(Box::new(Unrequested { url: clip(loc.text(), LONGEST_URL).into_owned(), reason }))
    }

    fn add(&mut self, node: Node) -> Option<UrlKey> {
        let key = node.request_key()?;
        self.texts.entry(key).or_insert_with(|| node.text().into());
        Some(key)
    }
}
