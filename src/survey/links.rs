//! Turns the links of each page that is read into ids in the table of pages.

use std::collections::BTreeSet;

use super::frontier::Frontier;
use super::reader::OpenPage;
use crate::fetch::{Mount, PlaceKind};
use crate::model::limits::LINK_BYTES;
use crate::pages::{PageId, PageRecord, PageTable, Survey};
use crate::value::url::{Address, LinkResolver, Resolved, UrlKey};

pub struct LinkGraph {
    /// Only the URLs below this are part of the site.
    address: Address,
    base_path: String,
    mount: Mount,
    /// Whether the links of the pages that are read from now on are added.
    pub reads_links: bool,
    pub frontier: Frontier,
    /// The hashes of the pages whose links were added. A hash table would take twice the memory.
    bodies: BTreeSet<u64>,
    /// Each page that has links past the limit on length, with their number.
    pub overlong_links: Vec<(PageId, usize)>,
}

/// One page's links, resolved in parallel with other pages and not yet added to the table.
#[derive(Default)]
pub struct PageLinks {
    known: Vec<PageId>,
    new: Vec<(UrlKey, Box<str>)>,
    overlong: usize,
}

impl LinkGraph {
    pub fn new(mount: &Mount, address: &Address) -> Self {
        Self {
            address: address.clone(),
            base_path: address.normal_path_and_query(),
            mount: mount.clone(),
            reads_links: true,
            frontier: Frontier::default(),
            bodies: BTreeSet::new(),
            overlong_links: Vec::new(),
        }
    }

    /// Makes the page part of the graph, if it is part of the site, and says whether it is.
    pub fn admit(&self, page: PageId, pages: &mut PageTable) -> bool {
        let is_in_site =
            pages.is_on_origin_of(page, &self.address) && self.covers(pages.path_and_query(page));
        pages[page].is_in_graph |= is_in_site;
        is_in_site
    }

    fn covers(&self, path_and_query: &str) -> bool {
        path_and_query.starts_with(&self.base_path)
            || path_and_query == self.base_path.trim_end_matches('/')
    }

    /// The page's links within the site, its hreflang links among them.
    pub fn links_of(&self, open: &OpenPage, record: &PageRecord, survey: &Survey) -> PageLinks {
        let mut links = PageLinks::default();
        if !self.reads_links {
            return links;
        }
        links.overlong = usize::from(open.has_overlong_base);
        let mut resolver = LinkResolver::new(&open.base);
        let is_base_on_site = open.base.origin.is(&self.address.origin);
        let alternates = record.directives().alternates().iter().map(|link| &*link.url);
        for link in open.page.links().filter(|link| open.can_resolve(link)).chain(alternates) {
            let url = match resolver.resolve(link) {
                Some(Resolved::Path(path)) if is_base_on_site => {
                    self.add_link(path, survey, &mut links);
                    continue;
                }
                Some(Resolved::Path(path)) => open.base.with_path_and_query(path),
                Some(Resolved::Url(url)) => url,
                None => continue,
            };
            if let Some(path_and_query) = self.path_in_site(url, survey) {
                self.add_link(&path_and_query, survey, &mut links);
            }
        }
        links.known.sort_unstable();
        links.known.dedup();
        links
    }

    fn path_in_site(&self, url: Address, survey: &Survey) -> Option<String> {
        // A staging server links to itself, and old content to the site's `http` or `www.` alias.
        let url = self.mount.publish(&url).unwrap_or(url);
        let origin = &self.address.origin;
        if !url.origin.is(origin) && !url.origin.is_alias_of(origin) {
            return None;
        }
        let mut path_and_query = url.normal_path_and_query();
        // A file is the same whatever the query.
        if let Some(query) = path_and_query.find('?')
            && self.mount.place.kind() == PlaceKind::Folder
            && !survey.listed.contains(origin.key_of(&path_and_query))
        {
            path_and_query.truncate(query);
        }
        Some(path_and_query)
    }

    fn add_link(&self, path_and_query: &str, survey: &Survey, links: &mut PageLinks) {
        let key = self.address.origin.key_of(path_and_query);
        match survey.pages.id(key) {
            Some(page) if survey.pages[page].is_in_graph => links.known.push(page),
            _ if !self.covers(path_and_query) => {}
            _ if path_and_query.len() > LINK_BYTES => links.overlong += 1,
            _ => links.new.push((key, path_and_query.into())),
        }
    }

    /// Adds the links or the redirect of a page that has just been read.
    pub fn add_page(
        &mut self,
        page: PageId,
        record: &PageRecord,
        mut links: PageLinks,
        survey: &mut Survey,
    ) {
        if !survey.pages[page].is_in_graph {
            return;
        }
        if let Some(hop) = record.hop() {
            return self.add_redirect(page, &hop.location, &mut survey.pages);
        }
        if links.overlong > 0 {
            self.overlong_links.push((page, links.overlong));
        }
        // One file may be served at endless URLs, and its relative links would lead to ever more.
        let is_repeat = record.html().is_some_and(|html| !self.bodies.insert(html.hash));
        if is_repeat && !survey.is_listed(page) && survey.home != Some(page) {
            links.new.retain(|(key, _)| survey.listed.contains(*key));
        }
        let mut targets = links.known;
        targets.extend(links.new.into_iter().filter_map(|(key, path_and_query)| {
            self.add_target(key, &path_and_query, page, survey)
        }));
        for &target in targets.iter().filter(|&&target| target != page) {
            survey.pages[target].links.linked_from.get_or_insert(page);
        }
        if !self.needs_all_links_of(page, record, survey) {
            targets.retain(|&target| survey.pages[target].links.linked_from == Some(page));
        }
        if survey.is_crawl && !targets.is_empty() {
            targets.sort_unstable();
            targets.dedup();
            survey.link_targets.insert(page, targets.into());
        }
    }

    /// A family is followed while it leads to new indexable pages, so the links that lead to those
    /// must be kept. Losing a link on an indexable page can only make a family be followed further.
    fn needs_all_links_of(&self, page: PageId, record: &PageRecord, survey: &Survey) -> bool {
        let directives = record.directives();
        survey.keeps_all_links
            || survey.home == Some(page)
            || directives.noindex.is_some()
            || !directives.canonicals.is_empty()
            || !self.frontier.is_ordinary(page, survey)
    }

    /// The page that a link counts for, if it is kept.
    fn add_target(
        &mut self,
        key: UrlKey,
        path_and_query: &str,
        source: PageId,
        survey: &mut Survey,
    ) -> Option<PageId> {
        let in_graph = |key, survey: &Survey| {
            survey.pages.id(key).filter(|&page| survey.pages[page].is_in_graph)
        };
        if let Some(known) = in_graph(key, survey) {
            return Some(known);
        }
        if survey.listed.contains(key) {
            let page = survey.pages.intern(key, &self.address, path_and_query);
            survey.pages[page].is_in_graph = true;
            return Some(page);
        }
        let Some(admission) = self.frontier.admit(path_and_query, source, survey) else {
            // A link to a view of a listed page is still a link to that page.
            let listed = survey.listed.key_of_alias(path_and_query)?;
            return in_graph(listed, survey);
        };
        let page = survey.pages.intern(key, &self.address, path_and_query);
        survey.pages[page].is_in_graph = true;
        self.frontier.add(page, admission, survey);
        Some(page)
    }

    /// A link to the page counts as one to where it leads.
    pub fn add_redirect(&self, from: PageId, to: &Address, pages: &mut PageTable) {
        let target = pages.intern_url(to);
        if self.admit(target, pages) {
            pages[from].links.redirects_to = Some(target);
            let linked_from = pages[target].links.linked_from.or(pages[from].links.linked_from);
            pages[target].links.linked_from = linked_from;
        }
    }
}
