//! The responses for the URLs of one site.

use std::sync::Arc;

use foldhash::HashMap;

use super::endless_link::EndlessLink;
use super::optional::OptionalPages;
use super::{Html, ListedPages, MOST_HOPS, Observation, PageId, PageRecord, PageTable};
use crate::model::{Fetcher, Robots};
use crate::value::url::{Address, UrlKey};

#[derive(Default)]
pub struct Survey {
    /// The site's main address, unless it is not known.
    pub address: Option<Address>,
    /// The rules of the robots.txt there.
    pub robots: Option<Arc<Robots>>,
    pub listed: ListedPages,
    pub optional_pages: OptionalPages,
    pub pages: PageTable,
    /// A made-up URL and the page that it returned, if the site serves a page for any URL.
    pub catch_all: Option<(Address, Html)>,
    /// The home page, if links were read.
    pub home: Option<PageId>,
    /// Whether links were followed to their end, rather than for one step.
    pub is_crawl: bool,
    /// If false, most pages keep only those links that are the first to their targets.
    pub keeps_all_links: bool,
    /// The pages that each page links to. Only a crawl keeps them.
    pub link_targets: HashMap<PageId, Box<[PageId]>>,
    /// After a crawl that keeps all links, how many other pages link to each page, by its index.
    pub inlinks: Vec<u32>,
    /// Likewise, the fewest clicks from the home page, if any lead there.
    pub depths: Vec<Option<u32>>,
    pub endless_links: Vec<EndlessLink>,
    /// Whether the limit on requests left some link unfollowed.
    pub is_cut_short: bool,
}

impl Survey {
    pub fn record(&self, url: UrlKey) -> Option<&PageRecord> {
        self.pages[self.pages.id(url)?].record.as_ref()
    }

    /// Follows the URL's redirects through the records, until they end or loop.
    pub fn observation(&self, url: UrlKey) -> Option<Observation<'_>> {
        let page = self.pages.id(url)?;
        let records = vec![self.pages[page].record.as_ref()?];
        let mut observation = Observation { page, end: page, records, is_loop: false };
        while let Some(hop) = observation.last().hop() {
            let next = self.pages.id(hop.location.key());
            let record = next.and_then(|next| self.pages[next].record.as_ref());
            let is_visited = |record: &PageRecord| {
                observation.records.iter().any(|earlier| std::ptr::eq(*earlier, record))
            };
            observation.is_loop =
                observation.records.len() > MOST_HOPS || record.is_some_and(is_visited);
            let Some((next, record)) = next.zip(record).filter(|_| !observation.is_loop) else {
                break;
            };
            observation.end = next;
            observation.records.push(record);
        }
        Some(observation)
    }

    /// Whether this is the page that the site sends for an unknown URL, whatever its status.
    pub fn is_like_missing_page(&self, record: &PageRecord) -> bool {
        let Some(html) = record.html() else { return false };
        html.is_error_page
            || self.catch_all.as_ref().is_some_and(|(_, other)| {
                html.hash == other.hash || html.hash_without_path == other.hash_without_path
            })
    }

    /// Whether robots.txt keeps a crawler from this page. Its rules only apply to its own origin.
    pub fn is_blocked(&self, page: PageId) -> bool {
        self.address.as_ref().is_some_and(|address| self.pages.is_on_origin_of(page, address))
            && self.blocks(self.pages.path_and_query(page))
    }

    /// The same for a path and query on the site's own origin.
    pub fn blocks(&self, path_and_query: &str) -> bool {
        self.robots
            .as_ref()
            .is_some_and(|robots| robots.blocks(path_and_query, Fetcher::Pages).is_some())
    }

    pub fn targets_of(&self, page: PageId) -> &[PageId] {
        self.link_targets.get(&page).map_or(&[], |targets| targets)
    }

    pub fn depth(&self, page: PageId) -> Option<u32> {
        *self.depths.get(page.index())?
    }

    pub fn base_path(&self) -> &str {
        self.address.as_ref().map_or("/", Address::path)
    }

    /// The page, the page that first linked to it, and so on, for at most 50 pages.
    pub fn link_trail(&self, page: PageId) -> impl Iterator<Item = PageId> {
        const MOST_STEPS: usize = 50;
        std::iter::successors(Some(page), |&page| self.pages[page].links.linked_from)
            .take(MOST_STEPS)
    }

    /// Whether this link on the page `source` results from an endless link on the way there.
    pub fn is_made_by_endless_link(&self, path_and_query: &str, source: PageId) -> bool {
        let mut links =
            self.endless_links.iter().filter(|endless| path_and_query.contains(&endless.link));
        links.any(|link| {
            self.link_trail(source).any(|page| {
                link.leads(self.pages.path_and_query(page), path_and_query, self.base_path())
            })
        })
    }

    pub fn is_behind_endless_link(&self, page: PageId) -> bool {
        let source = self.pages[page].links.linked_from;
        source.is_some_and(|source| {
            self.is_made_by_endless_link(self.pages.path_and_query(page), source)
        })
    }

    /// The listed pages that were requested.
    pub fn listed_pages(&self) -> impl Iterator<Item = PageId> {
        self.pages
            .iter()
            .filter(|(id, page)| page.record.is_some() && self.is_listed(*id))
            .map(|(id, _)| id)
    }

    pub fn is_listed(&self, page: PageId) -> bool {
        self.listed.contains(self.pages[page].key)
    }

    /// Whether the page is of a kind, such as an archive, that need not be listed or linked to.
    pub fn is_optional(&self, id: PageId) -> bool {
        let path_and_query = self.pages.path_and_query(id);
        let role = self.pages[id].record.as_ref().and_then(|record| record.html()?.role);
        if self.is_listed(id) {
            self.optional_pages.need_not_be_linked(path_and_query, role)
        } else {
            self.optional_pages.need_not_be_listed(path_and_query, role)
        }
    }

    /// The unlisted pages that a crawl requested or found blocked, in the order that it met them.
    pub fn crawled(&self) -> impl Iterator<Item = PageId> {
        let met = self.pages.in_graph().filter(|&(id, page)| {
            self.is_crawl
                && !self.is_listed(id)
                && page.skipped.is_none()
                && (page.record.is_some() || self.is_blocked(id))
        });
        met.map(|(id, _)| id)
    }

    /// The unlisted pages in the graph that failed or were refused, so that their links are not
    /// known. No crawler sees behind a login either, so a 401 is not among them.
    pub fn unread_linked_pages(&self) -> impl Iterator<Item = (PageId, &str)> {
        self.pages.in_graph().filter_map(|(id, page)| {
            let error = page.record.as_ref()?.error()?;
            let is_unread =
                error.is_failure() || (error.is_inconclusive() && error.status != Some(401));
            (is_unread && !self.is_listed(id) && page.skipped.is_none())
                .then_some((id, &*error.cause))
        })
    }
}
