//! Every URL that a survey has met. Each gets a `PageId` once, and links are those ids.

use std::ops::{Index, IndexMut};

use hashbrown::HashTable;

use super::observation::PageRecord;
use super::page_id::PageId;
use crate::value::url::{Address, UrlKey};

#[derive(Default)]
pub struct PageTable {
    /// Looked up by each page's `key`. A `HashMap` would store every key a second time.
    ids: HashTable<PageId>,
    pages: Vec<Page>,
    /// One URL for each origin, of which there are seldom more than two.
    origins: Vec<Address>,
}

pub struct Page {
    pub key: UrlKey,
    origin: u32,
    /// Its path and query, in the one spelling that comparisons use.
    pub path_and_query: Box<str>,
    /// `None` until it is requested.
    pub record: Option<PageRecord>,
    /// Whether it is in the link graph: links are being read, and it is below the site's address.
    pub is_in_graph: bool,
    /// Why it is not requested or, if it already was, why it is not reported.
    pub skipped: Option<Skip>,
    pub links: Links,
}

/// Why an unlisted URL is left out. None of these makes a run incomplete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    /// It matches `--skip`.
    Pattern,
    /// The group for sitemaplint in robots.txt forbids it.
    Robots,
    /// The request would carry credentials, and might sign the user out, delete or buy something.
    Action,
    /// An endless relative link leads to it.
    EndlessLink,
}

/// A page's place among the links of its site.
#[derive(Default)]
pub struct Links {
    /// A page that links to it, or to a URL that redirects to it. While links are followed it is
    /// the first that did, and after a crawl the nearest to the home page.
    pub linked_from: Option<PageId>,
    pub redirects_to: Option<PageId>,
    /// The pages that it links to. Only a crawl keeps them.
    pub targets: Box<[PageId]>,
}

impl PageTable {
    pub fn len(&self) -> usize {
        self.pages.len()
    }

    pub fn id(&self, key: UrlKey) -> Option<PageId> {
        self.ids.find(key.bits(), |&page| self[page].key == key).copied()
    }

    /// Gives the id for this key. A new URL is added with this path and query on `site`'s origin.
    pub fn intern(&mut self, key: UrlKey, site: &Address, path_and_query: Box<str>) -> PageId {
        if let Some(known) = self.id(key) {
            return known;
        }
        let known = self.origins.iter().position(|known| known.origin.is(&site.origin));
        let origin = known.unwrap_or_else(|| {
            self.origins.push(site.clone());
            self.origins.len() - 1
        });
        let page = PageId::at(self.pages.len());
        self.pages.push(Page {
            key,
            origin: origin as u32,
            path_and_query,
            record: None,
            is_in_graph: false,
            skipped: None,
            links: Links::default(),
        });
        self.ids.insert_unique(key.bits(), page, |page| self.pages[page.index()].key.bits());
        page
    }

    pub fn intern_url(&mut self, url: &Address) -> PageId {
        let path_and_query = url.normal_path_and_query();
        self.intern(url.origin.key_of(&path_and_query), url, path_and_query.into())
    }

    pub fn url(&self, page: PageId) -> Address {
        self.origins[self[page].origin as usize].with_path_and_query(&self[page].path_and_query)
    }

    pub fn is_on_origin_of(&self, page: PageId, site: &Address) -> bool {
        self.origins[self[page].origin as usize].origin.is(&site.origin)
    }

    pub fn iter(&self) -> impl Iterator<Item = (PageId, &Page)> {
        (0..).map(PageId::at).zip(&self.pages)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Page> {
        self.pages.iter_mut()
    }

    pub fn in_graph(&self) -> impl Iterator<Item = (PageId, &Page)> {
        self.iter().filter(|(_, page)| page.is_in_graph)
    }
}

impl Index<PageId> for PageTable {
    type Output = Page;

    fn index(&self, page: PageId) -> &Page {
        &self.pages[page.index()]
    }
}

impl IndexMut<PageId> for PageTable {
    fn index_mut(&mut self, page: PageId) -> &mut Page {
        &mut self.pages[page.index()]
    }
}
