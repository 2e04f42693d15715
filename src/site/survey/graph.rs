//! The links between a site's pages. Each URL gets a number once, and links are those numbers.

use foldhash::{HashMap, HashSet};

use super::record::OpenPage;
use crate::fetch::{Mount, PlaceKind};
use crate::pages::PageRecord;
use crate::value::url::{Address, Key, LinkResolver, Resolved};

pub type Number = u32;
pub const HOME: Number = 0;

pub struct LinkGraph {
    /// Only the URLs below this are part of the site.
    address: Address,
    top: String,
    mount: Mount,
    /// Whether the links of the pages that are read from now on are added.
    pub reads_links: bool,
    /// Whether they are kept. Otherwise each URL only remembers the first page that links to it.
    keeps_links: bool,
    numbers: HashMap<Key, Number>,
    pub nodes: Vec<Node>,
    /// The hashes of the pages whose links were added.
    bodies: HashSet<u64>,
}

pub struct Node {
    pub key: Key,
    /// Its path and query, in the one spelling that comparisons use.
    pub tail: Box<str>,
    /// Whether a link names this very URL.
    pub is_linked: bool,
    /// The first page that links to it, or to a URL that redirects to it.
    pub linked_from: Option<Number>,
    pub redirects_to: Option<Number>,
    pub links: Box<[Number]>,
}

/// One page's links, as they are resolved beside those of others.
#[derive(Default)]
pub struct PageLinks {
    known: Vec<Number>,
    new: Vec<(Key, Box<str>)>,
}

impl LinkGraph {
    pub fn new(mount: &Mount, address: &Address, keeps_links: bool) -> Self {
        let mut graph = Self {
            address: address.clone(),
            top: address.normal_tail(),
            mount: mount.clone(),
            reads_links: true,
            keeps_links,
            numbers: HashMap::default(),
            nodes: Vec::new(),
            bodies: HashSet::default(),
        };
        graph.add_url(address.key(), address);
        graph
    }

    pub fn node(&self, number: Number) -> &Node {
        &self.nodes[number as usize]
    }

    pub fn number_of(&self, key: Key) -> Option<Number> {
        self.numbers.get(&key).copied()
    }

    pub fn url_of(&self, node: &Node) -> Address {
        self.address.with_tail(&node.tail)
    }

    pub fn covers(&self, url: &Address) -> bool {
        url.origin.is(&self.address.origin) && self.covers_tail(&url.normal_tail())
    }

    fn covers_tail(&self, tail: &str) -> bool {
        tail.starts_with(&self.top) || tail == self.top.trim_end_matches('/')
    }

    /// Gives the URL a number, if it is part of the site.
    pub fn add_url(&mut self, key: Key, url: &Address) {
        if !self.numbers.contains_key(&key) && self.covers(url) {
            self.add(key, url.normal_tail().into());
        }
    }

    fn add(&mut self, key: Key, tail: Box<str>) -> Number {
        *self.numbers.entry(key).or_insert_with(|| {
            self.nodes.push(Node {
                key,
                tail,
                is_linked: false,
                linked_from: None,
                redirects_to: None,
                links: Box::default(),
            });
            self.nodes.len() as Number - 1
        })
    }

    /// The page's links within the site, its hreflang links among them.
    pub fn links_of(&self, open: &OpenPage, record: &PageRecord) -> PageLinks {
        let mut links = PageLinks::default();
        if !self.reads_links {
            return links;
        }
        let mut resolver = LinkResolver::new(&open.base);
        let is_base_own = open.base.origin.is(&self.address.origin);
        let alternates = record.directives().alternates().iter().map(|link| &*link.url);
        for link in open.page.links().chain(alternates) {
            match resolver.resolve(link) {
                Some(Resolved::Path(path)) if is_base_own => self.add_link(path, &mut links),
                Some(Resolved::Path(path)) => {
                    self.add_link_to(open.base.with_tail(path), &mut links)
                }
                Some(Resolved::Url(url)) => self.add_link_to(url, &mut links),
                None => {}
            }
        }
        links.known.sort_unstable();
        links.known.dedup();
        links
    }

    fn add_link_to(&self, url: Address, links: &mut PageLinks) {
        // A staging server links to itself, and old content to the site's `http` or `www.` twin.
        let url = self.mount.publish(&url).unwrap_or(url);
        if !url.origin.is(&self.address.origin) && !url.origin.is_twin_of(&self.address.origin) {
            return;
        }
        let tail = url.normal_tail();
        let is_known = self.numbers.contains_key(&self.address.origin.key_of(&tail));
        match tail.split_once('?') {
            // A file is the same whatever the query.
            Some((path, _)) if !is_known && self.mount.place.kind() == PlaceKind::Folder => {
                self.add_link(path, links)
            }
            _ => self.add_link(&tail, links),
        }
    }

    fn add_link(&self, tail: &str, links: &mut PageLinks) {
        let key = self.address.origin.key_of(tail);
        match self.numbers.get(&key) {
            Some(&number) => links.known.push(number),
            None if self.covers_tail(tail) => links.new.push((key, tail.into())),
            None => {}
        }
    }

    pub fn add_answer(&mut self, key: Key, record: &PageRecord, links: PageLinks, is_listed: bool) {
        let Some(number) = self.number_of(key) else { return };
        if let Some(hop) = record.hop() {
            return self.add_redirect(number, &hop.location);
        }
        // One file can answer for endless URLs, and its relative links would lead to ever more.
        let is_repeat = record.html().is_some_and(|html| !self.bodies.insert(html.hash));
        if is_repeat && !is_listed {
            return;
        }
        let mut targets = links.known;
        targets.extend(links.new.into_iter().map(|(key, tail)| self.add(key, tail)));
        for &target in targets.iter().filter(|&&target| target != number) {
            let target = &mut self.nodes[target as usize];
            target.is_linked = true;
            target.linked_from.get_or_insert(number);
        }
        if self.keeps_links {
            self.nodes[number as usize].links = targets.into();
        }
    }

    /// A link to the page counts as one to where it leads.
    pub fn add_redirect(&mut self, from: Number, to: &Address) {
        self.add_url(to.key(), to);
        let Some(target) = self.number_of(to.key()) else { return };
        let linked_from = self.node(from).linked_from;
        self.nodes[from as usize].redirects_to = Some(target);
        let target = &mut self.nodes[target as usize];
        target.linked_from = target.linked_from.or(linked_from);
    }
}
