//! What the rules want to know of a site's URLs. It is gathered from the first reading of each
//! file, so that the survey needs no tree.

use foldhash::HashMap;

use super::base_path::Suspicion;
use crate::fetch::Want;
use crate::lint;
use crate::model::{File, FileFormat, Kind, Node};
use crate::rules::Evidence;
use crate::site::discover::Site;
use crate::site::job::Job;
use crate::source::{LONGEST_URL, Span, clip};
use crate::value::reference;
use crate::value::url::{Address, Key};

/// What an entry may name besides its page. A thumbnail gives its size near its start, and of other
/// media the first bytes show whether a web page answers instead. Those that want more come first,
/// since one may redirect to another.
pub const EXTRAS: [(Kind, Want); 6] = [
    (Kind::Alternate, Want::PAGE),
    (Kind::Thumbnail, Want::Start(64 << 10)),
    (Kind::ImageLoc, Want::Start(64)),
    (Kind::ContentLoc, Want::Start(64)),
    (Kind::PlayerLoc, Want::Start(64)),
    (Kind::MediaUrl, Want::Start(64)),
];

pub fn want_of(kind: Kind) -> Want {
    EXTRAS.into_iter().find(|(own, _)| *own == kind).map_or(Want::PAGE, |(_, want)| want)
}

#[derive(Default)]
pub struct Wanted {
    /// One for each file, in the order of their numbers.
    pub files: Vec<WantedByFile>,
    /// The text of each URL to request, once however many entries name it.
    urls: HashMap<Key, Box<str>>,
    /// The sitemaps that robots.txt names.
    pub named_by_robots: Vec<Address>,
}

#[derive(Default)]
pub struct WantedByFile {
    pub entries: Vec<WantedByEntry>,
    /// Where the file names its stylesheet, and the reference itself.
    pub stylesheet: Option<(Span, String)>,
    pub base_path: Option<Suspicion>,
}

pub struct WantedByEntry {
    /// The key of the URL as it is listed, if it is a URL.
    pub listed: Option<Key>,
    pub span: Span,
    /// The key of the URL to request.
    pub page: Result<Key, Box<Unrequested>>,
    /// Its alternates and media that may be requested.
    pub extras: Box<[(Key, Kind)]>,
}

pub struct Unrequested {
    pub url: String,
    pub reason: &'static str,
}

impl Wanted {
    pub fn of(file: &File, site: &Site, job: &Job) -> Self {
        let mut wanted = Self::default();
        let mut own = WantedByFile::default();
        if job.needs(Evidence::BasePath) {
            own.base_path = Suspicion::of(file);
        }
        if let Some(pages) = &job.pages {
            own.entries = wanted.entries_of(file, pages.further_origins(site), job);
            let is_sitemap =
                !matches!(file.document.format, FileFormat::Robots | FileFormat::Unknown);
            if is_sitemap && job.needs(Evidence::Stylesheet) {
                let decoded = |span: Span| (span, reference::decode(span.of(file.text())));
                own.stylesheet = file.document.stylesheet.map(decoded);
            }
        }
        if file.document.format == FileFormat::Robots {
            wanted.named_by_robots.extend(file.document.locs().filter_map(Node::address));
        }
        wanted.files.push(own);
        wanted
    }

    pub fn append(&mut self, mut other: Self) {
        self.files.append(&mut other.files);
        self.named_by_robots.append(&mut other.named_by_robots);
        for (key, url) in other.urls {
            self.urls.entry(key).or_insert(url);
        }
    }

    /// The URL as its first entry wrote it.
    pub fn text(&self, key: Key) -> &str {
        &self.urls[&key]
    }

    pub fn address(&self, key: Key) -> Option<Address> {
        self.text(key).parse().ok()
    }

    fn entries_of(
        &mut self,
        file: &File,
        further_origins: &[Address],
        job: &Job,
    ) -> Vec<WantedByEntry> {
        if !file.document.format.lists_pages() {
            return Vec::new();
        }
        let settings = job.settings.for_file(&file.context.path);
        let kinds: Vec<_> = EXTRAS
            .into_iter()
            .map(|(kind, _)| kind)
            .filter(|&kind| {
                job.runs_rules && file.document.holds(kind) && lint::observes(kind, &settings)
            })
            .collect();
        // Other origins, such as that of a CDN, are never asked.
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
                }
            }
            let page = self.add_page(loc, file);
            entries.push(WantedByEntry {
                listed: loc.key(),
                span: loc.value_span(),
                page,
                extras: extras.into(),
            });
        }
        entries
    }

    fn add_page(&mut self, loc: Node, file: &File) -> Result<Key, Box<Unrequested>> {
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

    fn add(&mut self, node: Node) -> Option<Key> {
        let key = node.request_key()?;
        self.urls.entry(key).or_insert_with(|| node.text().into());
        Some(key)
    }
}
