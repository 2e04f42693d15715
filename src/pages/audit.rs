//! What a survey shows about a site's sitemaps, as the rules need it.

use crate::value::url::pairing::Difference;
use foldhash::{HashMap, HashSet};

use super::{Observation, PageId, Previous, SincePrevious, Survey};
use crate::model::{File, Kind, Node};
use crate::source::FileSpan;
use crate::value::url::UrlKey;

pub struct Audit<'a> {
    pub survey: &'a Survey,
    /// The listed pages that were requested, each with the entry at which it is reported.
    pub first_entries: HashMap<PageId, FileSpan>,
    pub patterns: Patterns,
    /// For some dead listed URLs, the live page that the sitemap probably meant.
    pub meant: HashMap<PageId, MeantPage>,
    pub unbuilt: Option<Unbuilt>,
    /// The listed pages that repeat another page.
    pub identical: HashMap<PageId, Identical>,
    pub orphans: Orphans,
    /// `None` unless nearly none of the listed pages can be indexed.
    pub unindexable: Option<Unindexable>,
    /// The release that dates are compared with.
    pub previous: Option<Previous<'a>>,
}

/// A live page that no sitemap lists, and that a dead URL stands for.
pub struct MeantPage {
    /// Its path and query.
    pub path_and_query: Box<str>,
    /// `None` when the only evidence is that no other page has the same last segment.
    pub difference: Option<Difference>,
    /// How many dead URLs differ from their pages in this way.
    pub alike: usize,
}

/// So few pages were built that a server must render the rest.
pub struct Unbuilt {
    pub missing: usize,
    pub built: usize,
}

pub struct Identical {
    /// The page to keep, which may be one that no sitemap lists.
    pub original: PageId,
    /// How many listed pages have this content.
    pub listed: usize,
}

/// Findings that only show when all the listed pages are compared.
#[derive(Default)]
pub struct Patterns {
    /// How many listed pages responded with content, and how many of those with HTML.
    pub responded: usize,
    pub html_pages: usize,
    pub are_all_noindex: bool,
    /// The one other origin that they are all canonical to.
    pub foreign_canonical_origin: Option<String>,
    /// Whether 403s are rare enough to mean private pages, not a server that blocks the checker.
    pub are_403s_private: bool,
    /// Pairs of a page and the target of one of its hreflang links that does not link back.
    pub one_way_alternates: HashSet<(UrlKey, UrlKey)>,
}

/// The listed pages that cannot be indexed.
#[derive(Default)]
pub struct Unindexable {
    /// For each page, the name of the rule that reports its fault.
    pub rules: HashMap<PageId, &'static str>,
    pub counts: std::collections::BTreeMap<&'static str, usize>,
    /// How many pages are listed in all.
    pub listed: usize,
}

/// The listed, indexable pages that no path of links leads to.
#[derive(Default)]
pub struct Orphans {
    pub pages: HashSet<PageId>,
    pub are_nearly_all: bool,
    /// Whether some link that a search engine would follow was skipped or given up.
    pub has_unfollowed_links: bool,
}

impl<'a> Audit<'a> {
    /// The observation of the node's URL, or of the entry's page for an entry or its `lastmod`.
    /// `None` for a repeated listing, so that each page is reported once.
    pub fn of(&self, node: Node, file: &File) -> Option<Observation<'a>> {
        let url = match node.kind() {
            Kind::Url | Kind::LastMod => node.loc()?,
            _ => node.url_node(),
        };
        let observation = self.survey.observation(url.request_key()?)?;
        let is_elsewhere = |first: &FileSpan| *first != file.file_span(node.value_span());
        let is_repeat = node.kind().is_loc()
            && self.first_entries.get(&observation.page).is_some_and(is_elsewhere);
        if is_repeat { None } else { Some(observation) }
    }

    /// The page that a dead URL stands for, if an edit of the path leads to it. A match on the last
    /// segment alone does not count.
    pub fn meant_by_edit(&self, page: PageId) -> Option<&MeantPage> {
        self.meant.get(&page).filter(|meant| meant.difference.is_some())
    }

    /// How the page of this node's entry compares with the previous release.
    pub fn since_previous(&self, node: Node) -> Option<SincePrevious<'a>> {
        let key = node.loc()?.request_key()?;
        self.previous?.since(key, self.survey.content(key))
    }
}
