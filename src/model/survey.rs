use foldhash::{HashMap, HashSet};

use super::{Body, File, Html, MOST_HOPS, Node, Observation, PageRecord};
use crate::source::FileSpan;
use crate::value::url::Key;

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
        matches!(record.body(), Some(Body::Html(html)) if self.catch_all.is_some_and(|other| other.hash == html.hash || other.likeness == html.likeness))
    }

    /// What the node's URL answered. A page that is listed again is not reported again.
    pub fn of(&self, node: Node, file: &File) -> Option<Observation<'_>> {
        let key = node.url_node().request_key()?;
        let is_repeat = node.kind().is_loc()
            && self
                .first_listings
                .get(&key)
                .is_some_and(|first| *first != file.spot(node.value_span()));
        if is_repeat { None } else { self.observation(key) }
    }
}
