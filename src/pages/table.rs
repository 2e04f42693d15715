//! Every URL that a survey has met. Each gets a `PageId` once, and links are those ids.

use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use hashbrown::HashTable;

use super::observation::PageRecord;
use super::page_id::PageId;
use crate::value::url::{Address, UrlKey};

/// One list of a million pages would be held twice whenever it grows.
const PAGES_IN_A_BLOCK: usize = 1024;

#[derive(Default)]
pub struct PageTable {
    /// Looked up by each page's `key`. A `HashMap` would store every key a second time.
    ids: HashTable<PageId>,
    blocks: Vec<Block>,
    /// One URL for each origin.
    origins: Vec<Address>,
    origin_indexes: HashMap<String, u32>,
}

#[derive(Default)]
struct Block {
    pages: Vec<Page>,
    /// The paths and queries of its pages, end to end.
    paths: String,
}

pub struct Page {
    pub key: UrlKey,
    origin: u32,
    /// Where its path and query end in its block's `paths`.
    path_end: usize,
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
}

impl PageTable {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn id(&self, key: UrlKey) -> Option<PageId> {
        self.ids.find(key.bits(), |&page| self[page].key == key).copied()
    }

    /// Gives the id for this key. A new URL is added with this path and query on `site`'s origin.
    pub fn intern(&mut self, key: UrlKey, site: &Address, path_and_query: &str) -> PageId {
        if let Some(known) = self.id(key) {
            return known;
        }
        let page = PageId::at(self.len());
        let origin = self.intern_origin(site);
        let block = self.block_with_room();
        block.paths += path_and_query;
        block.pages.push(Page {
            key,
            origin,
            path_end: block.paths.len(),
            record: None,
            is_in_graph: false,
            skipped: None,
            links: Links::default(),
        });
        let hash_of = |&known: &PageId| {
            let (block, index) = position(known);
            self.blocks[block].pages[index].key.bits()
        };
        self.ids.insert_unique(key.bits(), page, hash_of);
        page
    }

    pub fn intern_url(&mut self, url: &Address) -> PageId {
        let path_and_query = url.normal_path_and_query();
        self.intern(url.origin.key_of(&path_and_query), url, &path_and_query)
    }

    fn intern_origin(&mut self, url: &Address) -> u32 {
        if let Some(&known) = self.origin_indexes.get(&url.origin.text) {
            return known;
        }
        let index = self.origins.len() as u32;
        self.origin_indexes.insert(url.origin.text.clone(), index);
        self.origins.push(url.clone());
        index
    }

    fn block_with_room(&mut self) -> &mut Block {
        if self.len().is_multiple_of(PAGES_IN_A_BLOCK) {
            if let Some(full) = self.blocks.last_mut() {
                // A copy has no spare capacity, which `shrink_to_fit` may keep.
                full.paths = full.paths.clone();
            }
            self.blocks.push(Block::default());
        }
        let last = self.blocks.len() - 1;
        &mut self.blocks[last]
    }

    /// In the one spelling that comparisons use.
    pub fn path_and_query(&self, page: PageId) -> &str {
        let (block, index) = position(page);
        let Block { pages, paths } = &self.blocks[block];
        let start = index.checked_sub(1).map_or(0, |before| pages[before].path_end);
        &paths[start..pages[index].path_end]
    }

    pub fn url(&self, page: PageId) -> Address {
        self.origins[self[page].origin as usize].with_path_and_query(self.path_and_query(page))
    }

    pub fn is_on_origin_of(&self, page: PageId, site: &Address) -> bool {
        self.origins[self[page].origin as usize].origin.is(&site.origin)
    }

    pub fn iter(&self) -> impl Iterator<Item = (PageId, &Page)> {
        (0..).map(PageId::at).zip(self.blocks.iter().flat_map(|block| &block.pages))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Page> {
        self.blocks.iter_mut().flat_map(|block| &mut block.pages)
    }

    pub fn in_graph(&self) -> impl Iterator<Item = (PageId, &Page)> {
        self.iter().filter(|(_, page)| page.is_in_graph)
    }
}

/// The page's block, and its index in that.
fn position(page: PageId) -> (usize, usize) {
    (page.index() / PAGES_IN_A_BLOCK, page.index() % PAGES_IN_A_BLOCK)
}

impl Index<PageId> for PageTable {
    type Output = Page;

    fn index(&self, page: PageId) -> &Page {
        let (block, index) = position(page);
        &self.blocks[block].pages[index]
    }
}

impl IndexMut<PageId> for PageTable {
    fn index_mut(&mut self, page: PageId) -> &mut Page {
        let (block, index) = position(page);
        &mut self.blocks[block].pages[index]
    }
}

#[test]
fn each_url_keeps_its_id_and_its_text_across_blocks() {
    let url = |number: usize| -> Address {
        format!("https://{}.example.com/é?n={number}", number % 3).parse().unwrap()
    };
    let mut table = PageTable::default();
    let numbers = 0..=2 * PAGES_IN_A_BLOCK;
    let ids: Vec<_> = numbers.map(|number| table.intern_url(&url(number))).collect();
    for (number, &id) in ids.iter().enumerate() {
        assert_eq!((table.intern_url(&url(number)), table.url(id)), (id, url(number)));
    }
    assert!(table.iter().map(|(id, _)| id).eq(ids));
}
