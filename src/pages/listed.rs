//! The pages that a site's sitemaps list, under any spelling of their URLs.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::value::url::{AliasKey, UrlKey};

#[derive(Default)]
pub struct ListedPages {
    /// Every listed URL, whether it is requested or not.
    keys: HashSet<UrlKey>,
    /// The URLs that are requested for listed ones and differ from them, as by a fragment.
    respelled: HashSet<UrlKey>,
    /// The key that each page is requested by, if it can be.
    by_alias: HashMap<AliasKey, Option<UrlKey>>,
    /// The sets of parameter names that listed URLs have.
    query_shapes: HashSet<String>,
}

impl ListedPages {
    pub fn new(keys: impl Iterator<Item = UrlKey>) -> Self {
        Self { keys: keys.collect(), ..Self::default() }
    }

    /// Makes the other spellings of a listed URL known. The text need not be a valid URL.
    pub fn add_aliases(&mut self, url: &str, request_key: Option<UrlKey>) {
        let tail = tail_of(url);
        self.respelled.extend(request_key.filter(|key| !self.keys.contains(key)));
        self.query_shapes.extend(tail.split_once('?').map(|(_, query)| shape_of(query)));
        self.by_alias.entry(self.alias(tail)).or_insert(request_key);
    }

    pub fn keys(&self) -> &HashSet<UrlKey> {
        &self.keys
    }

    pub fn contains(&self, url: UrlKey) -> bool {
        self.keys.contains(&url) || self.respelled.contains(&url)
    }

    /// A query that only sorts or tracks does not make another page.
    pub fn alias(&self, tail: &str) -> AliasKey {
        let (path, query) = tail.split_once('?').unwrap_or((tail, ""));
        AliasKey::new(path, if self.is_filtered_view(tail) { "" } else { query })
    }

    pub fn has_alias_of(&self, tail: &str) -> bool {
        self.by_alias.contains_key(&self.alias(tail))
    }

    /// The key of the listed URL that this one is a spelling of.
    pub fn key_like(&self, tail: &str) -> Option<UrlKey> {
        *self.by_alias.get(&self.alias(tail))?
    }

    /// Whether the URL has a query unlike that of any listed page, as one to sort or to track has.
    pub fn is_filtered_view(&self, tail: &str) -> bool {
        tail.split_once('?').is_some_and(|(_, query)| !self.query_shapes.contains(&shape_of(query)))
    }
}

/// The path and query. The text need not be a valid URL.
pub fn tail_of(url: &str) -> &str {
    let url = url.split_once('#').map_or(url, |(before, _)| before);
    match url.split_once("://") {
        Some((_, rest)) => rest.find(['/', '?']).map_or("", |start| &rest[start..]),
        None => url,
    }
}

fn shape_of(query: &str) -> String {
    query
        .split('&')
        .map(|pair| pair.split_once('=').map_or(pair, |(name, _)| name))
        .sorted()
        .join("&")
}
