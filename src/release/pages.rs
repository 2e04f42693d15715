//! A release's URLs, stored in little more memory than their text.

use foldhash::HashMap;

use crate::pages::{PageState, Row};
use crate::value::url::{Address, Origins, Scanned, Url, UrlKey};

/// A listed URL, with its `lastmod` and what is known of its page.
pub struct ReleasedPage {
    /// The URL, and then its `lastmod`.
    text: Box<str>,
    url_length: u32,
    path_start: u16,
    /// What the page's response showed, and why the page is not indexable.
    state: Option<Box<(PageState, Option<String>)>>,
}

/// The distinct pages of a release, in their order.
#[derive(Default)]
pub struct Release {
    pub(super) pages: Vec<ReleasedPage>,
    pub(super) by_key: HashMap<UrlKey, u32>,
    origins: Origins,
}

impl Release {
    pub fn add(&mut self, row: Row) {
        let (key, path_start) = scan(row.url, &mut self.origins);
        self.by_key.entry(key).or_insert_with(|| {
            self.pages.push(ReleasedPage::new(row, path_start));
            self.pages.len() as u32 - 1
        });
    }

    /// The first of its URLs that parses.
    pub fn first_address(&self) -> Option<Address> {
        self.pages.iter().find_map(|page| page.url().parse().ok())
    }

    /// Whether the release records, for at least one page, if that page is indexable.
    pub fn knows_pages(&self) -> bool {
        self.pages.iter().filter_map(ReleasedPage::state).any(|state| state.indexable.is_some())
    }

    pub fn lists(&self, url: &str) -> bool {
        self.by_key.contains_key(&scan(url, &mut Origins::default()).0)
    }
}

/// The URL's key, and where its path starts.
pub fn scan(url: &str, origins: &mut Origins) -> (UrlKey, u16) {
    match Scanned::new(url, origins) {
        Ok(scanned) => (scanned.key(), Url::new(url, &scanned, origins).path_start() as u16),
        Err(_) => (UrlKey::of_other_text(url), 0),
    }
}

impl ReleasedPage {
    pub fn new(row: Row, path_start: u16) -> Self {
        Self {
            text: [row.url, row.lastmod.unwrap_or_default()].concat().into(),
            url_length: row.url.len() as u32,
            path_start,
            state: row.state.map(|state| Box::new((state, row.reason.map(Into::into)))),
        }
    }

    pub fn state(&self) -> Option<PageState> {
        Some(self.state.as_ref()?.0)
    }

    pub fn reason(&self) -> Option<&str> {
        self.state.as_ref()?.1.as_deref()
    }

    pub fn url(&self) -> &str {
        &self.text[..self.url_length as usize]
    }

    pub fn lastmod(&self) -> &str {
        &self.text[self.url_length as usize..]
    }

    pub fn origin(&self) -> &str {
        &self.text[..self.path_start.into()]
    }

    fn path_and_rest(&self) -> (&str, &str) {
        let path_and_query = &self.url()[self.path_start.into()..];
        path_and_query.split_at(path_and_query.find(['?', '#']).unwrap_or(path_and_query.len()))
    }

    pub fn has_slash(&self) -> bool {
        self.path_and_rest().0.ends_with('/')
    }

    /// A hash that is equal for two URLs that differ only in origin or final slash.
    pub fn move_key(&self) -> u64 {
        use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};
        let (path, rest) = self.path_and_rest();
        xxh3_64_with_seed(path.trim_end_matches('/').as_bytes(), xxh3_64(rest.as_bytes()))
    }
}
