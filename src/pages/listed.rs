//! The pages that a site's sitemaps list, under any spelling of their URLs.

use crate::value::url::Address;
use foldhash::HashSet;
use itertools::Itertools;

use crate::value::url::{AliasKey, UrlKey};

#[derive(Default)]
pub struct ListedPages {
    /// Every listed URL, whether it is requested or not. It is sorted, as `by_alias` is, since a
    /// hash table would be twice the size.
    keys: Vec<UrlKey>,
    /// The URLs that are requested in place of listed ones, such as a URL without its fragment.
    respelled: HashSet<UrlKey>,
    /// The key that each page is requested by.
    by_alias: Vec<(AliasKey, UrlKey)>,
    /// The sets of parameter names that listed URLs have.
    query_shapes: HashSet<String>,
}

impl ListedPages {
    pub fn new(keys: impl Iterator<Item = UrlKey>) -> Self {
        Self { keys: keys.sorted_unstable().dedup().collect(), ..Self::default() }
    }

    /// Adds a URL as it is requested.
    pub fn add(&mut self, url: &Address) {
        self.keys.push(url.key());
        self.add_page(url.as_str(), url.key());
    }

    /// How many pages are listed.
    pub fn pages(&self) -> usize {
        self.by_alias.len()
    }

    /// Makes the other spellings of a listed URL known. The text need not be a valid URL.
    pub fn add_aliases(&mut self, url: &str, request_key: Option<UrlKey>) {
        self.respelled.extend(request_key.filter(|key| self.keys.binary_search(key).is_err()));
        self.add_page(url, request_key.unwrap_or_else(|| UrlKey::of_other_text(url)));
    }

    fn add_page(&mut self, url: &str, request_key: UrlKey) {
        let path_and_query = path_and_query_of(url);
        self.query_shapes.extend(path_and_query.split_once('?').map(|(_, query)| shape_of(query)));
        self.by_alias.push((self.alias(path_and_query), request_key));
    }

    /// Call this after the last URL is added, and before any lookup. Of several URLs for one page, the
    /// first is kept.
    pub fn close(&mut self) {
        self.keys.sort_unstable();
        self.keys.dedup();
        self.by_alias.sort_by_key(|(alias, _)| *alias);
        self.by_alias.dedup_by_key(|(alias, _)| *alias);
    }

    pub fn keys(&self) -> &[UrlKey] {
        &self.keys
    }

    pub fn contains(&self, url: UrlKey) -> bool {
        self.keys.binary_search(&url).is_ok() || self.respelled.contains(&url)
    }

    /// A query that only sorts or tracks does not make another page.
    pub fn alias(&self, path_and_query: &str) -> AliasKey {
        let (path, query) = path_and_query.split_once('?').unwrap_or((path_and_query, ""));
        AliasKey::new(path, if self.is_filtered_view(path_and_query) { "" } else { query })
    }

    pub fn has_alias_of(&self, path_and_query: &str) -> bool {
        self.key_of_alias(path_and_query).is_some()
    }

    /// The key of the listed URL that this one is a spelling of.
    pub fn key_of_alias(&self, path_and_query: &str) -> Option<UrlKey> {
        let index = self
            .by_alias
            .binary_search_by_key(&self.alias(path_and_query), |(alias, _)| *alias)
            .ok()?;
        Some(self.by_alias[index].1)
    }

    /// Whether the URL has a query unlike that of any listed page, as one to sort or to track has.
    pub fn is_filtered_view(&self, path_and_query: &str) -> bool {
        path_and_query
            .split_once('?')
            .is_some_and(|(_, query)| !self.query_shapes.contains(&shape_of(query)))
    }
}

/// The path and query. The text need not be a valid URL.
pub fn path_and_query_of(url: &str) -> &str {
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
