//! What a survey shows about a site's sitemaps, as the rules need it.

use foldhash::{HashMap, HashSet};

use super::{Observation, PageId, Previous, SincePrevious, Survey};
use crate::model::{File, Kind, Node};
use crate::source::FileSpan;
use crate::value::url::UrlKey;

pub struct Audit<'a> {
    pub survey: &'a Survey,
    /// The listed pages that were requested, each with the entry at which it is reported.
    pub first_listings: HashMap<PageId, FileSpan>,
    pub patterns: Patterns,
    pub common_cause: Option<CommonCause>,
    pub orphans: Orphans,
    /// `None` unless nearly none of the listed pages can be indexed.
    pub unindexable: Option<Unindexable>,
    /// The release that dates are compared with.
    pub previous: Option<Previous<'a>>,
}

/// Why a folder lacks many of the listed pages.
pub enum CommonCause {
    /// Their URLs start with something that the files do not. `is_glued` when no slash follows it.
    Prefix { prefix: String, is_glued: bool, found: usize },
    /// So few pages were built that a server must render the rest.
    Rendered { missing: usize, built: usize },
}

/// What shows only when the listed pages are laid side by side.
#[derive(Default)]
pub struct Patterns {
    /// How many listed pages answered with content, and how many of those with HTML.
    pub answered: usize,
    pub html_pages: usize,
    /// For each hash of listed pages with no canonical, how many they are and the first of them.
    pub bodies: HashMap<u64, (usize, PageId)>,
    pub are_all_noindex: bool,
    /// The one other origin that they are all canonical to.
    pub foreign_canonical_origin: Option<String>,
    /// Whether the 403s are so few that they are about the pages, and not about the checker.
    pub are_403s_private: bool,
    /// Each page with the target of an hreflang link of its own that does not link back.
    pub one_way_alternates: HashSet<(UrlKey, UrlKey)>,
}

/// The listed pages that cannot be indexed.
#[derive(Default)]
pub struct Unindexable {
    /// Each with the name of the rule for its own fault.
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
    /// What the node's URL answered, or for an entry or its `lastmod`, what its page did. A URL that
    /// is listed again is not reported again.
    pub fn of(&self, node: Node, file: &File) -> Option<Observation<'a>> {
        let url = match node.kind() {
            Kind::Url | Kind::LastMod => node.loc()?,
            _ => node.url_node(),
        };
        let observation = self.survey.observation(url.request_key()?)?;
        let is_elsewhere = |first: &FileSpan| *first != file.spot(node.value_span());
        let is_repeat = node.kind().is_loc()
            && self.first_listings.get(&observation.page).is_some_and(is_elsewhere);
        if is_repeat { None } else { Some(observation) }
    }

    /// How the page of this node's entry compares with the previous release.
    pub fn since_previous(&self, node: Node) -> Option<SincePrevious<'a>> {
        let key = node.loc()?.request_key()?;
        self.previous?.since(key, self.survey.content(key))
    }
}
