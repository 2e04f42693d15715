use foldhash::{HashMap, HashSet, HashSetExt};
use itertools::Itertools;
use rayon::prelude::*;

use super::chunk::Top;
use super::{Chunk, Fault, FaultKind, Kind, Namespace, Node};
use crate::source::{Source, Span};
use crate::value::url::{Mark, Origin, UrlKey, has_repeats};

/// One parsed file. Broken markup is read as its author probably meant it, and recorded in
/// `faults`.
pub struct Document<'a> {
    pub source: Source<'a>,
    pub format: FileFormat,
    /// How many times the file was compressed.
    pub gzip_layers: usize,
    pub declaration: Option<Declaration>,
    /// The `href` of an `xml-stylesheet` instruction.
    pub stylesheet: Option<Span>,
    pub root: Option<Root>,
    pub chunks: Vec<Chunk>,
    /// In order of their spans.
    pub faults: Vec<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    UrlSet,
    Index,
    Text,
    Rss,
    Atom,
    Atom03,
    Robots,
    /// Another tool's list of URLs, which is no sitemap and is not meant as one.
    List,
    /// Not a sitemap, or not readable as one. A fault says why.
    Unknown,
}

impl FileFormat {
    pub fn is_feed(self) -> bool {
        matches!(self, Self::Rss | Self::Atom | Self::Atom03)
    }

    pub fn lists_pages(self) -> bool {
        self.is_feed() || matches!(self, Self::UrlSet | Self::Text | Self::List)
    }
}

/// The `<?xml … ?>` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub encoding: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Root {
    pub name: Span,
    /// Where a further attribute would go.
    pub attributes_end: usize,
    pub extensions: Vec<Namespace>,
}

impl<'a> Document<'a> {
    pub fn new(source: Source<'a>, format: FileFormat) -> Self {
        let chunks = Vec::new();
        let faults = Vec::new();
        Self {
            source,
            format,
            gzip_layers: 0,
            declaration: None,
            stylesheet: None,
            root: None,
            chunks,
            faults,
        }
    }

    /// Drops all that was read, for a fault after which nothing else is worth saying.
    pub fn abandon(&mut self, fault: Fault) {
        self.format = FileFormat::Unknown;
        self.declaration = None;
        self.root = None;
        self.chunks = Vec::new();
        self.faults = vec![fault];
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Where a finding about the whole list of entries sits.
    pub fn root_span(&self) -> Span {
        self.root.as_ref().map_or(Span::FILE, |root| root.name)
    }

    pub fn has_fault(&self, is_sought: impl Fn(&FaultKind) -> bool) -> bool {
        self.faults.iter().any(|fault| is_sought(&fault.kind))
    }

    /// One chunk's entries, and any foreign elements among them.
    pub fn tops_of<'d>(&'d self, chunk: &'d Chunk) -> impl Iterator<Item = Node<'d>> {
        let text = self.text();
        chunk.tops.iter().map(move |top| Node::top(text, chunk, top))
    }

    pub fn top_level_nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.chunks.iter().flat_map(|chunk| self.tops_of(chunk))
    }

    pub fn entries_of<'d>(&'d self, chunk: &'d Chunk) -> impl Iterator<Item = Node<'d>> {
        self.tops_of(chunk).filter(|top| top.kind().is_entry())
    }

    pub fn entries(&self) -> impl Iterator<Item = Node<'_>> {
        self.chunks.iter().flat_map(|chunk| self.entries_of(chunk))
    }

    /// Applies `make` to each entry in parallel, and gives the results in the order of the entries.
    pub fn gather<'d, T: Send>(
        &'d self,
        make: impl Fn(Node<'d>) -> Option<T> + Sync,
    ) -> impl Iterator<Item = T> {
        let of_chunk = |chunk: &'d Chunk| {
            let mut made = Vec::with_capacity(chunk.len());
            made.extend(self.entries_of(chunk).filter_map(&make));
            made
        };
        self.chunks.par_iter().map(of_chunk).collect::<Vec<_>>().into_iter().flatten()
    }

    /// Whether two entries have the same URL.
    pub fn has_repeats(&self) -> bool {
        let listed_urls = self.chunks.iter().flat_map(|chunk| &chunk.entries.listed_urls);
        has_repeats(listed_urls.map(|url| url.key), self.size_hint())
    }

    /// Each `lastmod` that can be read, in seconds since 1970.
    pub fn lastmods(&self) -> impl Iterator<Item = i64> {
        self.chunks.iter().flat_map(|chunk| &chunk.entries.lastmods).copied()
    }

    pub fn entry_count(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.entries.count).sum()
    }

    /// A pair `[first, repeat]` for each entry's URL that has the same key as an earlier one.
    pub fn repeats<'d>(
        &'d self,
        key: fn(Node<'d>) -> Option<UrlKey>,
    ) -> impl Iterator<Item = [Node<'d>; 2]> {
        // Compare only the keys first: they fit in cache, and most files have no repeat.
        let mut seen = HashSet::with_capacity(self.size_hint());
        let mut firsts: HashMap<_, _> = self
            .gather(|entry| key(entry.loc()?))
            .filter(|&key| !seen.insert(key))
            .map(|key| (key, None))
            .collect();
        let locs = (!firsts.is_empty()).then(|| self.locs()).into_iter().flatten();
        locs.filter_map(move |loc| {
            let first: Node = *firsts.get_mut(&key(loc)?)?.get_or_insert(loc);
            (first.span() != loc.span()).then_some([first, loc])
        })
    }

    /// An upper bound on the number of entries.
    pub fn size_hint(&self) -> usize {
        self.chunks.iter().map(Chunk::len).sum()
    }

    /// Whether there are no entries, and no fault that may have hidden them.
    pub fn is_plainly_empty(&self) -> bool {
        let hides_entries = |kind: &FaultKind| {
            matches!(kind, FaultKind::Syntax(_) | FaultKind::UnknownElement { .. })
        };
        self.entries().next().is_none() && !self.has_fault(hides_entries)
    }

    pub fn holds(&self, kind: Kind) -> bool {
        self.chunks.iter().any(|chunk| chunk.summary.holds(kind))
    }

    /// Every node of one kind.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = Node<'_>> {
        let chunks = self.chunks.iter().filter(move |chunk| chunk.summary.holds(kind));
        chunks
            .flat_map(|chunk| self.tops_of(chunk))
            .flat_map(Node::descendants)
            .filter(move |node| node.kind() == kind)
    }

    /// The entry after the first `allowed`, with the number of all entries.
    pub fn entry_past(&self, allowed: usize) -> Option<(Node<'_>, usize)> {
        let count = self.entry_count();
        if count <= allowed {
            return None;
        }
        Some((self.entries().nth(allowed)?, count))
    }

    pub fn locs(&self) -> impl Iterator<Item = Node<'_>> {
        self.entries().filter_map(Node::loc)
    }

    pub fn locs_with(&self, mark: Mark) -> impl Iterator<Item = Node<'_>> {
        let chunks = self.chunks.iter().filter(move |chunk| chunk.summary.has_mark(mark));
        chunks
            .flat_map(|chunk| self.entries_of(chunk))
            .filter_map(Node::loc)
            .filter(move |loc| loc.url_with(mark).is_some())
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.top_level_nodes().flat_map(Node::descendants)
    }

    /// The origins of the entries' own URLs, some of them several times.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.chunks.iter().flat_map(Chunk::origins)
    }

    /// The origin of each stretch of entries that share one, with the number of those entries.
    pub fn listed_origins(&self) -> Vec<(usize, &Origin)> {
        let of_chunk = |chunk| {
            let origins = self.entries_of(chunk).filter_map(|entry| entry.loc()?.origin());
            origins.dedup_by_with_count(|a, b| a.is(b))
        };
        self.chunks.par_iter().flat_map_iter(of_chunk).collect()
    }

    /// The last node that starts at or before the span. `None` unless one entry contains the whole
    /// span.
    pub fn node_at(&self, span: Span) -> Option<Node<'_>> {
        let starts_by = |top: &Top| top.start as usize <= span.start();
        let chunk = &self.chunks
            [self.chunks.partition_point(|chunk| starts_by(&chunk.tops[0])).checked_sub(1)?];
        let top = &chunk.tops[chunk.tops.partition_point(starts_by) - 1];
        let entry = Node::top(self.text(), chunk, top);
        (span != Span::FILE && entry.span().contains(span))
            .then(|| entry.last_starting_by(span.start()))
    }
}
