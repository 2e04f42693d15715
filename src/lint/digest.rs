//! The little that is kept of a file once its tree is gone.

use std::sync::Arc;

use crate::model::{File, FileFormat, Kind, Node};
use crate::source::Span;
use crate::value::language::Hreflang;
use crate::value::url::Key;

pub struct Digest {
    pub path: Arc<str>,
    pub format: FileFormat,
    pub root: Span,
    pub pages: Vec<Listing>,
    /// Whether it lists pages that the main sitemap is meant to list as well.
    pub repeats_on_purpose: bool,
    /// Whether its name says that it is for images, videos or news.
    pub is_named_for_media: bool,
    /// Whether it was met in a search, or guessed, rather than named.
    pub is_found_by_name: bool,
    /// The latest `lastmod`, in seconds since 1970.
    pub newest: Option<(i64, Span)>,
}

pub struct Listing {
    pub key: Key,
    pub span: Span,
    /// A bit for each of images, videos and news that the entry has.
    pub media: u8,
    pub alternates: Option<Box<Alternates>>,
}

pub struct Alternates {
    /// Each link's target, in order, and its `href` unless it is an `x-default`, which asks for no
    /// return link.
    pub links: Vec<(Key, Option<Span>)>,
    /// Whether some link's target could not be read, and so may be any page.
    pub has_unreadable: bool,
    /// How the page's link to itself misspells it, which other pages' links will too.
    pub alias: Option<Key>,
}

impl Digest {
    pub fn of(file: &File, is_found_by_name: bool) -> Self {
        let (document, format) = (file.document, file.document.format);

        let is_media = |entry: Node| media_of(entry) != 0;
        let name = file.context.file_name();
        let is_named_for_media = ["image", "video", "news"].iter().any(|kind| name.contains(kind));
        let has_media = || document.entries().any(is_media);
        let past = |entry: Node| {
            let lastmod = entry.lastmod()?;
            let moment = lastmod.date()?.timestamp;
            (moment <= file.context.policy.now).then(|| (moment, lastmod.content_span()))
        };
        let (mut pages, mut newest) = (Vec::new(), None);
        if format.lists_pages() {
            pages.reserve_exact(document.size_hint());
            pages.extend(document.gather(Listing::of));
            newest = document.gather(past).max();
        }
        Self {
            path: file.context.path.clone(),
            format,
            root: document.root_span(),
            pages,
            repeats_on_purpose: format.is_feed()
                || (format == FileFormat::Text && is_found_by_name)
                || document.all(Kind::News).next().is_some()
                || document.entries().all(is_media)
                || (is_named_for_media && has_media()),
            is_named_for_media,
            is_found_by_name,
            newest,
        }
    }
}

fn media_of(entry: Node) -> u8 {
    let has = |kind| u8::from(entry.child(kind).is_some());
    has(Kind::Image) | has(Kind::Video) << 1 | has(Kind::News) << 2
}

impl Listing {
    fn of(entry: Node) -> Option<Self> {
        let loc = entry.loc()?;
        let (key, span) = (loc.key()?, loc.value_span());
        let (media, alternates) = (
            media_of(entry),
            entry.child(Kind::Alternate).map(|_| Alternates::of(entry, key).into()),
        );
        Some(Self { key, span, media, alternates })
    }

    pub fn may_link_to(&self, page: &Self) -> bool {
        let mut spellings = [Some(page.key), page.alternates.as_ref().and_then(|own| own.alias)]
            .into_iter()
            .flatten();
        self.alternates.as_ref().is_some_and(|own| {
            own.has_unreadable
                || spellings.any(|key| own.links.binary_search_by_key(&key, |link| link.0).is_ok())
        })
    }
}

impl Alternates {
    fn of(entry: Node, own: Key) -> Self {
        let links = Vec::with_capacity(entry.alternates().count());
        let mut alternates = Self { links, has_unreadable: false, alias: None };
        for link in entry.alternates() {
            let Some((href, target)) =
                link.child(Kind::Href).and_then(|href| Some((href, href.key()?)))
            else {
                alternates.has_unreadable = true;
                continue;
            };
            let is_default =
                link.child(Kind::Hreflang).and_then(Node::hreflang) == Some(Hreflang::Default);
            alternates.links.push((target, (!is_default).then(|| href.content_span())));
        }
        alternates.links.sort_unstable();
        if alternates.links.iter().all(|link| link.0 != own) {
            alternates.alias = entry.near_self_link().and_then(Node::key);
        }
        alternates
    }

    /// A number that stands for the set of pages that the links name.
    pub fn sum(&self) -> Key {
        self.links.chunk_by(|a, b| a.0 == b.0).fold(0, |sum, links| sum.wrapping_add(links[0].0))
    }
}
