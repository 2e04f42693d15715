//! The URLs that suggest a base path which a generator dropped, doubled or glued on.

use crate::model::{BasePath, File, Node};
use crate::source::Span;
use crate::value::url::Address;
use crate::value::url::pairing::Replacement;

/// Enough URLs to show a mistake, and few enough to request from a server.
const SAMPLE_SIZE: usize = 8;

/// Some URLs of a file in which most do not start with the site's base path exactly once.
pub struct Suspects {
    pub urls: Vec<Address>,
    pub first: Span,
    pub address: Address,
}

/// Each mistake in the base path of this address, with the edit that undoes it.
pub fn repairs(address: &Address) -> Vec<(BasePath, Replacement)> {
    let path = address.normal_path_and_query();
    match path.trim_end_matches('/') {
        "" => Vec::new(),
        base => vec![
            (BasePath::Doubled, Replacement::of_prefix(&base.repeat(2), base)),
            (BasePath::Glued, Replacement::of_prefix(base, &path)),
            (BasePath::Dropped, Replacement::of_prefix("", base)),
        ],
    }
}

impl Suspects {
    pub fn of(file: &File) -> Option<Self> {
        let address = file.context.given_address()?;
        let (_, remove_doubled_base) = repairs(address).into_iter().next()?;
        let base = address.normal_path_and_query();
        let is_suspect = |loc: &Node| {
            loc.url().filter(|url| url.origin.is(&address.origin)).is_some_and(|url| {
                let path_and_query = url.normal_path_and_query();
                let is_below = path_and_query.starts_with(&base)
                    || path_and_query == base.trim_end_matches('/');
                !is_below || remove_doubled_base.apply(&path_and_query).is_some()
            })
        };
        let suspects = || file.document.locs().filter(is_suspect);
        // A generator may still get some URLs right, such as that of the home page.
        if !file.document.format.lists_pages()
            || suspects().count() * 2 <= file.document.size_hint()
        {
            return None;
        }
        Some(Self {
            urls: suspects().filter_map(Node::address).take(SAMPLE_SIZE).collect(),
            first: suspects().next()?.value_span(),
            address: address.clone(),
        })
    }

    /// The suspect URLs and their repaired forms, since no link may lead a crawl to the latter.
    pub fn urls_to_request(&self) -> impl Iterator<Item = Address> {
        let repairs = repairs(&self.address);
        let meant = self.urls.iter().filter_map(move |url| {
            let path_and_query = repairs
                .iter()
                .find_map(|(_, repair)| repair.apply(&url.normal_path_and_query()))?;
            Some(url.with_path_and_query(&path_and_query))
        });
        self.urls.iter().filter(|url| url.below(&self.address).is_some()).cloned().chain(meant)
    }
}
