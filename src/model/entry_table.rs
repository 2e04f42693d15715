//! The data that is needed about every entry, so that the digest and the rules on a whole file need
//! not walk the tree.

use std::ops::Range;
use std::sync::Arc;

use super::limits;
use crate::source::Span;
use crate::value::url::{KeySum, UrlKey};

#[derive(Default)]
pub struct EntryTable {
    pub count: usize,
    /// How many have an image, a video or an article.
    pub with_media: usize,
    /// One for each entry whose URL can be read.
    pub listed_urls: Vec<ListedUrl>,
    /// One item for each of `listed_urls` that has hreflang links.
    pub alternates: Arc<[Alternates]>,
    /// Each `lastmod` that can be read, in seconds since 1970.
    pub lastmods: Vec<i64>,
}

/// An entry's URL. One is kept for every URL of a site, so it is packed into sixteen bytes.
#[derive(Clone, Copy)]
pub struct ListedUrl {
    pub key: UrlKey,
    start: u32,
    length_and_media: u32,
}

const MEDIA_BITS: u32 = 3;
const _: () = assert!(limits::BYTES < 1 << (u32::BITS - MEDIA_BITS));

impl ListedUrl {
    pub(super) fn new(key: UrlKey, span: Span, media: u32) -> Self {
        let length_and_media = (span.len() as u32) << MEDIA_BITS | media;
        Self { key, start: span.start() as u32, length_and_media }
    }

    pub fn span(&self) -> Span {
        Span::at(self.start as usize, (self.length_and_media >> MEDIA_BITS) as usize)
    }

    /// A bit for each of images, videos and news that the entry has.
    pub fn media(&self) -> u32 {
        self.length_and_media % (1 << MEDIA_BITS)
    }
}

/// An hreflang link's target and the span of its `href`. The span is `None` for `x-default`, which
/// needs no return link.
pub(super) type Link = (UrlKey, Option<Span>);

/// An entry's hreflang links.
pub struct Alternates {
    pub page: ListedUrl,
    /// The set of pages that the links point to.
    pub targets: KeySum,
    /// Whether some link's target could not be read, and so may be any page.
    pub(super) has_unreadable: bool,
    /// The misspelled URL in the page's link to itself, if any. Other pages' links probably have
    /// the same mistake.
    pub alias: Option<UrlKey>,
    /// The links of all the chunk's entries. They share one list, since freeing a list for each
    /// entry is slow.
    pub(super) all_links: Arc<[Link]>,
    /// The part of `all_links` that belongs to this entry.
    pub(super) link_range: Range<u32>,
}

impl Alternates {
    /// In the order of their targets' keys.
    pub fn links(&self) -> &[Link] {
        &self.all_links[self.link_range.start as usize..self.link_range.end as usize]
    }

    /// A link that cannot be read may be to any page.
    pub fn may_link_to(&self, page: UrlKey) -> bool {
        self.has_unreadable || self.links().binary_search_by_key(&page, |link| link.0).is_ok()
    }
}
