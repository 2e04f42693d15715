use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{Html, MOST_HOPS, Observation, PageRecord, PreviousRelease, SincePrevious};
use crate::model::{File, Kind, Node, Robots};
use crate::source::FileSpan;
use crate::value::date::Date;
use crate::value::url::{Address, Key};

/// What the URLs of one site answered, each asked once.
#[derive(Default)]
pub struct Survey {
    pub records: HashMap<Key, PageRecord>,
    /// Where a page that several entries list is reported.
    pub first_listings: HashMap<Key, FileSpan>,
    /// Every listed page, whether it was asked for or not.
    pub listed: HashSet<Key>,
    /// The page that a made-up URL got.
    pub catch_all: Option<Html>,
    /// For each hash of listed pages with no canonical, how many they are and the first of them.
    pub bodies: HashMap<u64, (usize, Key)>,
    /// How many listed pages answered with content.
    pub answered: usize,
    /// The site's main address, and the rules of the robots.txt there.
    pub address: Option<Address>,
    pub robots: Vec<Arc<Robots>>,
    pub patterns: Patterns,
    pub common_cause: Option<CommonCause>,
    /// With `--crawl`, the unlisted URLs that links led to, in the order that they were found.
    pub crawled: Vec<Address>,
    pub link_counts: HashMap<Key, LinkCounts>,
    pub orphans: Orphans,
    /// The release to hold dates against.
    pub previous: Option<Arc<PreviousRelease>>,
}

/// Why a folder lacks many of the listed pages.
pub enum CommonCause {
    /// Their URLs start with something that the files do not. `is_glued` when no slash follows it.
    Prefix { prefix: String, is_glued: bool, found: usize },
    /// So few pages were built that a server must render the rest.
    Rendered { missing: usize, built: usize },
}

/// What shows only when the listed pages are laid side by side.
#[derive(Default)]
pub struct Patterns {
    /// How many listed pages were read as HTML.
    pub html_pages: usize,
    pub are_all_noindex: bool,
    /// The one other origin that they are all canonical to.
    pub foreign_canonical_origin: Option<String>,
    /// Whether the 403s are so few that they are about the pages, and not about the checker.
    pub are_403s_private: bool,
    /// Each page with the target of an hreflang link of its own that does not link back.
    pub one_way_alternates: HashSet<(Key, Key)>,
}

#[derive(Clone, Copy, Default)]
pub struct LinkCounts {
    /// How many other pages link to it.
    pub inlinks: u32,
    /// The fewest clicks from the home page, if any lead there.
    pub depth: Option<u32>,
}

/// The listed, indexable pages that no path of links leads to.
#[derive(Default)]
pub struct Orphans {
    pub pages: HashSet<Key>,
    pub are_nearly_all: bool,
}

impl Survey {
    /// Follows the URL's redirects through the steps, until they end or come round.
    pub fn observation(&self, url: Key) -> Option<Observation<'_>> {
        let mut records = vec![self.records.get(&url)?];
        while records.len() <= MOST_HOPS
            && let Some(next) = records[records.len() - 1]
                .hop()
                .and_then(|hop| self.records.get(&hop.location.key()))
            && !records.iter().any(|record| std::ptr::eq(*record, next))
        {
            records.push(next);
        }
        let onward = records[records.len() - 1].hop();
        let is_loop = onward.is_some_and(|hop| {
            records.len() > MOST_HOPS || self.records.contains_key(&hop.location.key())
        });
        Some(Observation { records, is_loop })
    }

    /// Whether this is what the site answers for a URL that it does not know.
    pub fn is_catch_all(&self, record: &PageRecord) -> bool {
        record.html().zip(self.catch_all).is_some_and(|(own, other)| {
            own.hash == other.hash || own.hash_without_path == other.hash_without_path
        })
    }

    /// What the node's URL answered, or for an entry or its `lastmod`, what its page did. A URL that
    /// is listed again is not reported again.
    pub fn of(&self, node: Node, file: &File) -> Option<Observation<'_>> {
        let url = match node.kind() {
            Kind::Url | Kind::LastMod => node.loc()?,
            _ => node.url_node(),
        };
        let key = url.request_key()?;
        let is_repeat = node.kind().is_loc()
            && self
                .first_listings
                .get(&key)
                .is_some_and(|first| *first != file.spot(node.value_span()));
        if is_repeat { None } else { self.observation(key) }
    }

    /// How the page of this node's entry stands to the previous release.
    pub fn since_previous(&self, node: Node) -> Option<SincePrevious<'_>> {
        let key = node.loc()?.request_key()?;
        let (before, record) = (self.previous.as_ref()?.pages.get(&key)?, self.records.get(&key)?);
        Some(SincePrevious {
            has_changed: before.has_changed(record)?,
            lastmod: Date::parse(&before.lastmod).ok().map(|date| (date, &*before.lastmod)),
        })
    }
}
