//! The pages that need be neither listed nor linked: archives, search and error pages, comment
//! pages, further pages of a post, and attachment pages.

use foldhash::HashMap;

use super::observation::Role;
use crate::value::url::{PathKind, SiblingKey, classify};

/// Tells optional pages by the words in their URLs, their content and their listed siblings.
#[derive(Default)]
pub struct OptionalPages {
    /// The path of the site's address.
    base: String,
    listed: HashMap<SiblingKey, ListedSiblings>,
}

#[derive(Clone, Copy, Default)]
struct ListedSiblings {
    count: usize,
    /// Whether some sibling is clearly content. `/products/17/` shows that `/products/2000/` is not
    /// the archive of a year.
    has_ordinary: bool,
}

impl OptionalPages {
    /// `listed` are the paths and queries of the listed URLs.
    pub fn new<'a>(base: String, listed: impl Iterator<Item = &'a str>) -> Self {
        let mut pages = Self { base, listed: HashMap::default() };
        listed.for_each(|path_and_query| pages.add_listed(path_and_query));
        pages
    }

    pub fn add_listed(&mut self, path_and_query: &str) {
        let (kind, key) = self.classify(path_and_query);
        let siblings = self.listed.entry(key).or_default();
        siblings.count += 1;
        siblings.has_ordinary |= kind == PathKind::Ordinary;
    }

    pub fn kind_of(&self, path_and_query: &str) -> PathKind {
        self.classify(path_and_query).0
    }

    /// For a page that no sitemap lists. `role` is what the page says of itself, if it was read.
    pub fn need_not_be_listed(&self, path_and_query: &str, role: Option<Role>) -> bool {
        let (kind, siblings) = self.kind_and_siblings(path_and_query);
        match (kind, role) {
            (PathKind::ThemePage, _) | (_, Some(Role::PartOfPost)) => true,
            (PathKind::Ordinary, None) => false,
            _ => siblings.count == 0,
        }
    }

    /// For a listed page. Generators list every archive, so listed siblings only count when the URL
    /// itself is ambiguous.
    pub fn need_not_be_linked(&self, path_and_query: &str, role: Option<Role>) -> bool {
        let (kind, siblings) = self.kind_and_siblings(path_and_query);
        match kind {
            _ if role.is_some() => true,
            PathKind::Ordinary => false,
            PathKind::ThemePage | PathKind::Term | PathKind::FurtherPage => true,
            PathKind::Date => !siblings.has_ordinary,
            PathKind::Doubtful => siblings.count < 2,
        }
    }

    fn kind_and_siblings(&self, path_and_query: &str) -> (PathKind, ListedSiblings) {
        let (kind, key) = self.classify(path_and_query);
        (kind, self.listed.get(&key).copied().unwrap_or_default())
    }

    fn classify(&self, path_and_query: &str) -> (PathKind, SiblingKey) {
        let below =
            path_and_query.strip_prefix(self.base.trim_end_matches('/')).unwrap_or(path_and_query);
        classify(below)
    }
}
