//! A base path that a generator dropped or doubled, which shows in where the pages really are.

use crate::model::{BasePath, Fact, FactKind, File};
use crate::site::discover::infer;
use crate::site::mount::Mount;
use crate::site::place::Want;
use crate::source::Span;
use crate::value::url::Address;

/// Enough to tell, and few enough to ask of a server.
const SAMPLE_SIZE: usize = 8;

/// What a file's URLs alone suggest.
pub struct Suspicion {
    mistake: BasePath,
    address: Address,
    /// The top that the URLs have in place of the site's address.
    wrong_top: Address,
    sample: Vec<Address>,
    first_url: Span,
}

impl Suspicion {
    pub fn of(file: &File) -> Option<Self> {
        let address = file.context.given_address()?;
        if address.path() == "/" || !file.document.format.lists_pages() {
            return None;
        }
        let first_url = file.document.locs().next()?.value_span();
        let doubled = address.descend(&address.path()[1..]);
        let are_below = |folder: &Address| {
            let folder = folder.normal_tail();
            let urls = file.document.locs().filter_map(|loc| loc.url());
            urls.filter(|url| url.origin.is(&address.origin)).map(move |url| {
                let tail = url.normal_tail();
                tail.starts_with(&folder) || tail == folder.trim_end_matches('/')
            })
        };
        let (mistake, wrong_top) = if are_below(address).all(|is_below| !is_below) {
            (BasePath::Dropped, address.join("/")?)
        } else if are_below(&doubled).all(|is_below| is_below) {
            (BasePath::Doubled, doubled)
        } else {
            return None;
        };
        let sample = infer::sample(file.document.locs().take(SAMPLE_SIZE));
        Some(Self { mistake, address: address.clone(), wrong_top, sample, first_url })
    }

    /// The fact, if most of the pages are where the mistake would have put them.
    pub fn confirm(&self, pages: &Mount) -> Option<Fact> {
        let exists = |path: &str| {
            if !pages.place.kind().is_server() {
                return pages.has_page(path);
            }
            pages
                .place
                .get(&pages.below(path), Want::Start(0))
                .is_ok_and(|answer| answer.is_success())
        };
        let is_misplaced = |url: &&Address| {
            url.below(&self.wrong_top).is_some_and(|meant| exists(&meant))
                && !url.below(&self.address).is_some_and(|listed| exists(&listed))
        };
        let misplaced = self.sample.iter().filter(is_misplaced).count();
        // Any folder has an index page, so the home page alone proves nothing.
        let is_proof = misplaced > 1 || self.mistake == BasePath::Doubled;
        (is_proof && misplaced * 2 > self.sample.len())
            .then(|| FactKind::BasePath(self.mistake).at(self.first_url))
    }
}
