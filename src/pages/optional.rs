//! The pages that need be neither listed nor linked: archives, search and error pages, comment pages,
//! further pages of a post, and attachment pages.

use foldhash::HashMap;

use super::observation::Role;
use crate::value::url::{PathKind, SiblingKey, classify};

/// Weighs the words in a URL against what the page and the sitemap show.
#[derive(Default)]
pub struct OptionalPages {
    /// The path of the site's address.
    base: String,
    listed: HashMap<SiblingKey, ListedSiblings>,
}

#[derive(Clone, Copy, Default)]
struct ListedSiblings {
    count: usize,
    /// Whether one is plainly content, as `/products/17/` is beside `/products/2000/`.
    has_ordinary: bool,
}

impl OptionalPages {
    /// `listed` are the paths and queries of the listed URLs.
    pub fn new<'a>(base: String, listed: impl Iterator<Item = &'a str>) -> Self {
        let mut pages = Self { base, listed: HashMap::default() };
        listed.for_each(|tail| pages.add_listed(tail));
        pages
    }

    pub fn add_listed(&mut self, tail: &str) {
        let (kind, key) = self.classify(tail);
        let siblings = self.listed.entry(key).or_default();
        siblings.count += 1;
        siblings.has_ordinary |= kind == PathKind::Ordinary;
    }

    pub fn kind_of(&self, tail: &str) -> PathKind {
        self.classify(tail).0
    }

    /// For a page that no sitemap lists. `role` is what the page says of itself, if it was read.
    pub fn need_not_be_listed(&self, tail: &str, role: Option<Role>) -> bool {
        let (kind, siblings) = self.weigh(tail);
        match (kind, role) {
            (PathKind::ThemePage, _) | (_, Some(Role::PartOfPost)) => true,
            (PathKind::Ordinary, None) => false,
            _ => siblings.count == 0,
        }
    }

    /// For a listed page. Generators list every archive, so here siblings only overrule the words
    /// where those are weak.
    pub fn need_not_be_linked(&self, tail: &str, role: Option<Role>) -> bool {
        let (kind, siblings) = self.weigh(tail);
        match kind {
            _ if role.is_some() => true,
            PathKind::Ordinary => false,
            PathKind::ThemePage | PathKind::Term | PathKind::FurtherPage => true,
            PathKind::Date => !siblings.has_ordinary,
            PathKind::Doubtful => siblings.count < 2,
        }
    }

    fn weigh(&self, tail: &str) -> (PathKind, ListedSiblings) {
        let (kind, key) = self.classify(tail);
        (kind, self.listed.get(&key).copied().unwrap_or_default())
    }

    fn classify(&self, tail: &str) -> (PathKind, SiblingKey) {
        let below = tail.strip_prefix(self.base.trim_end_matches('/')).unwrap_or(tail);
        classify(below)
    }
}
