//! A base path that a generator dropped, doubled or glued on, which shows in where the pages really are.

use crate::model::{BasePath, Fact, FactKind, File, Node};
use crate::source::Span;
use crate::value::url::Address;
use itertools::Itertools;

/// Enough to tell, and few enough to ask of a server.
const SAMPLE_SIZE: usize = 8;

/// What a file's URLs alone suggest.
pub struct Suspicion {
    mistake: BasePath,
    address: Address,
    /// Some of the URLs, each with the path below the site's address that it would then mean.
    sample: Vec<(Address, String)>,
    first_url: Span,
}

impl Suspicion {
    pub fn of(file: &File) -> Option<Self> {
        let address = file.context.given_address()?;
        if address.path() == "/" || !file.document.format.lists_pages() {
            return None;
        }
        let base = address.normal_tail();
        let bare = base.trim_end_matches('/');
        let doubled = format!("{bare}{bare}");
        let meant_by = |loc: Node| {
            let tail = loc.url().filter(|url| url.origin.is(&address.origin))?.normal_tail();
            let is_below = |rest: &&str| rest.is_empty() || rest.starts_with('/');
            let (mistake, rest) =
                match (tail.strip_prefix(&doubled).filter(is_below), tail.strip_prefix(bare)) {
                    (Some(rest), _) => (BasePath::Doubled, rest),
                    (_, Some(rest)) if is_below(&rest) => return None,
                    (_, Some(rest)) => (BasePath::Glued, rest),
                    (_, None) => (BasePath::Dropped, &*tail),
                };
            Some((mistake, rest.trim_start_matches('/').to_owned()))
        };
        let counts = file.document.locs().filter_map(meant_by).counts_by(|(mistake, _)| mistake);
        // A generator may still get some URLs right, such as that of the home page.
        let (mistake, _) =
            counts.into_iter().find(|(_, count)| count * 2 > file.document.size_hint())?;
        let mut mistaken = file
            .document
            .locs()
            .filter_map(|loc| {
                let (own, meant) = meant_by(loc)?;
                (own == mistake).then_some((loc, meant))
            })
            .peekable();
        let first_url = mistaken.peek()?.0.value_span();
        let sample = mistaken
            .filter_map(|(loc, meant)| Some((loc.address()?, meant)))
            .take(SAMPLE_SIZE)
            .collect();
        Some(Self { mistake, address: address.clone(), sample, first_url })
    }

    /// The URLs that a server is asked for, to confirm it.
    pub fn urls_to_request(&self) -> impl Iterator<Item = Address> {
        self.sample.iter().flat_map(|(listed, meant)| {
            let listed = listed.below(&self.address).map(|_| listed.clone());
            listed.into_iter().chain([self.address.descend(meant)])
        })
    }

    /// The fact, if most of the pages are where the mistake would have put them. `exists` is given
    /// paths below the address.
    pub fn confirm(&self, exists: impl Fn(&Address, &str) -> bool) -> Option<Fact> {
        let exists = |path: &str| exists(&self.address, path);
        let is_misplaced = |(url, meant): &&(Address, String)| {
            exists(meant) && !url.below(&self.address).is_some_and(|listed| exists(&listed))
        };
        let misplaced = self.sample.iter().filter(is_misplaced).count();
        // Any folder has an index page, so the home page alone proves nothing.
        let is_proof = misplaced > 1 || self.mistake == BasePath::Doubled;
        (is_proof && misplaced * 2 > self.sample.len())
            .then(|| FactKind::BasePath(self.mistake).at(self.first_url))
    }
}
