//! The little that is kept of a file once its tree is gone.

use std::sync::Arc;

use rayon::prelude::*;

use crate::diagnostic::Report;
use crate::model::{Chunk, File, FileFormat, Kind, Node};
use crate::source::Span;
use crate::value::date::DAY;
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
    /// How many pages fall under each of `Report::AGES`.
    pub ages: Ages,
    /// Its size, unpacked.
    pub bytes: usize,
}

type Ages = [usize; Report::AGES.len()];

/// What one chunk adds to the digest.
#[derive(Default)]
struct ChunkDigest {
    pages: Vec<Listing>,
    newest: Option<(i64, Span)>,
    ages: Ages,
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
        let mut total = ChunkDigest::default();
        if format.lists_pages() {
            let chunks: Vec<_> =
                document.chunks.par_iter().map(|chunk| ChunkDigest::of(chunk, file)).collect();
            total.pages.reserve_exact(document.size_hint());
            chunks.into_iter().for_each(|chunk| total.append(chunk));
        }
        let ChunkDigest { pages, newest, ages } = total;
        Self {
            path: file.context.path.clone(),
            format,
            root: document.root_span(),
            pages,
            repeats_on_purpose: format.is_feed()
                || format == FileFormat::List
                || name.split(['_', '-', '.']).any(|word| matches!(word, "recent" | "latest"))
                || (format == FileFormat::Text && is_found_by_name)
                || document.all(Kind::News).next().is_some()
                || document.entries().all(is_media)
                || (is_named_for_media && has_media()),
            is_named_for_media,
            is_found_by_name,
            newest,
            ages,
            bytes: document.source.size,
        }
    }

    /// How many entries for pages it has, with or without a URL that can be read.
    pub fn urls(&self) -> usize {
        self.ages.iter().sum()
    }
}

impl ChunkDigest {
    fn of(chunk: &Chunk, file: &File) -> Self {
        let now = file.context.policy.now;
        let mut digest = Self { pages: Vec::with_capacity(chunk.len()), ..Self::default() };
        for entry in file.document.entries_of(chunk) {
            digest.pages.extend(Listing::of(entry));
            let Some((node, date)) = entry.lastmod().and_then(|node| Some((node, node.date()?)))
            else {
                digest.ages[Report::AGES.len() - 1] += 1;
                continue;
            };
            let age = (now - date.timestamp) / DAY;
            digest.ages[Report::AGES.iter().filter(|(_, days)| age >= *days).count()] += 1;
            if date.timestamp <= now
                && digest.newest.is_none_or(|(newest, _)| date.timestamp >= newest)
            {
                digest.newest = Some((date.timestamp, node.content_span()));
            }
        }
        digest
    }

    fn append(&mut self, mut other: Self) {
        self.pages.append(&mut other.pages);
        self.newest = self.newest.max(other.newest);
        for (total, own) in self.ages.iter_mut().zip(other.ages) {
            *total += own;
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

    /// Whether it has a link to the page, or to the way that the page's own link misspells it.
    pub fn may_link_to(&self, page: &Self) -> bool {
        let alias = page.alternates.as_ref().and_then(|own| own.alias);
        self.has_link_to(page.key) || alias.is_some_and(|alias| self.has_link_to(alias))
    }

    /// A link that cannot be read may be to any page.
    pub fn has_link_to(&self, page: Key) -> bool {
        self.alternates.as_ref().is_some_and(|own| {
            own.has_unreadable || own.links.binary_search_by_key(&page, |link| link.0).is_ok()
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
