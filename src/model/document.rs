use foldhash::{HashMap, HashSet, HashSetExt};
use itertools::Itertools;
use rayon::prelude::*;

use super::{Fault, FaultKind, Kind, Namespace, Node, Run};
use crate::source::{Source, Span};
use crate::value::url::{Key, Mark, Origin};

/// One file, read as what it was meant to be, with the faults met on the way.
pub struct Document<'a> {
    pub source: Source<'a>,
    pub format: Format,
    /// How many times the file was compressed.
    pub gzip_layers: usize,
    pub declaration: Option<Declaration>,
    /// The `href` of an `xml-stylesheet` instruction.
    pub stylesheet: Option<Span>,
    pub root: Option<Root>,
    pub runs: Vec<Run>,
    /// In order of their spans.
    pub faults: Vec<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    UrlSet,
    Index,
    Text,
    Rss,
    Atom,
    Atom03,
    Robots,
    /// Not a sitemap, or not readable as one. A fault says why.
    Unknown,
}

impl Format {
    pub fn is_feed(self) -> bool {
        matches!(self, Self::Rss | Self::Atom | Self::Atom03)
    }

    pub fn lists_pages(self) -> bool {
        self.is_feed() || matches!(self, Self::UrlSet | Self::Text)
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
    pub fn new(source: Source<'a>, format: Format) -> Self {
        let (runs, faults) = (Vec::new(), Vec::new());
        Self {
            source,
            format,
            gzip_layers: 0,
            declaration: None,
            stylesheet: None,
            root: None,
            runs,
            faults,
        }
    }

    /// Drops all that was read, for a fault after which nothing else is worth saying.
    pub fn abandon(&mut self, fault: Fault) {
        (self.format, self.declaration, self.root) = (Format::Unknown, None, None);
        (self.runs, self.faults) = (Vec::new(), vec![fault]);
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

    /// One run's entries, and any foreign elements among them.
    pub fn tops_of<'d>(&'d self, run: &'d Run) -> impl Iterator<Item = Node<'d>> {
        let text = self.text();
        run.tops.iter().map(move |top| Node::top(text, run, top))
    }

    pub fn tops(&self) -> impl Iterator<Item = Node<'_>> {
        self.runs.iter().flat_map(|run| self.tops_of(run))
    }

    fn entries_of<'d>(&'d self, run: &'d Run) -> impl Iterator<Item = Node<'d>> {
        self.tops_of(run).filter(|top| top.kind().is_entry())
    }

    pub fn entries(&self) -> impl Iterator<Item = Node<'_>> {
        self.runs.iter().flat_map(|run| self.entries_of(run))
    }

    /// What the function makes of each entry, in order. All cores take part.
    pub fn gather<'d, T: Send>(
        &'d self,
        make: impl Fn(Node<'d>) -> Option<T> + Sync,
    ) -> impl Iterator<Item = T> {
        let of_run = |run: &'d Run| {
            let mut made = Vec::with_capacity(run.len());
            made.extend(self.entries_of(run).filter_map(&make));
            made
        };
        self.runs.par_iter().map(of_run).collect::<Vec<_>>().into_iter().flatten()
    }

    /// Each entry's URL that has the same key as an earlier one, after the first that had it.
    pub fn repeats<'d>(
        &'d self,
        key: fn(Node<'d>) -> Option<Key>,
    ) -> impl Iterator<Item = [Node<'d>; 2]> {
        // Keys alone stay in cache, and most files have no repeat.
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

    /// No fewer than the entries, known without counting them.
    pub fn size_hint(&self) -> usize {
        self.runs.iter().map(Run::len).sum()
    }

    /// Whether there are no entries, and no fault that may have hidden them.
    pub fn is_plainly_empty(&self) -> bool {
        let hides_entries = |kind: &FaultKind| {
            matches!(kind, FaultKind::Syntax(_) | FaultKind::UnknownElement { .. })
        };
        self.entries().next().is_none() && !self.has_fault(hides_entries)
    }

    /// Every node of one kind.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = Node<'_>> {
        let runs = self.runs.iter().filter(move |run| run.outline.holds(kind));
        runs.flat_map(|run| self.tops_of(run))
            .flat_map(Node::descendants)
            .filter(move |node| node.kind() == kind)
    }

    /// The entry after the first `allowed`, with the number of all entries.
    pub fn entry_past(&self, allowed: usize) -> Option<(Node<'_>, usize)> {
        if self.size_hint() <= allowed {
            return None;
        }
        Some((self.entries().nth(allowed)?, self.entries().count()))
    }

    pub fn locs(&self) -> impl Iterator<Item = Node<'_>> {
        self.entries().filter_map(Node::loc)
    }

    pub fn locs_with(&self, mark: Mark) -> impl Iterator<Item = Node<'_>> {
        let runs = self.runs.iter().filter(move |run| run.outline.has_mark(mark));
        runs.flat_map(|run| self.entries_of(run))
            .filter_map(Node::loc)
            .filter(move |loc| loc.url_with(mark).is_some())
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.tops().flat_map(Node::descendants)
    }

    /// The origins of the entries' own URLs, some of them several times.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.runs.iter().flat_map(Run::origins)
    }

    /// The origin of each stretch of entries that share one, with the number of those entries.
    pub fn listed_origins(&self) -> Vec<(usize, &Origin)> {
        let of_run = |run| {
            let origins = self.entries_of(run).filter_map(|entry| entry.loc()?.origin());
            origins.dedup_by_with_count(|a, b| a.is(b))
        };
        self.runs.par_iter().flat_map_iter(of_run).collect()
    }

    /// The last node that starts by this span, when their entry holds the span.
    pub fn node_at(&self, span: Span) -> Option<Node<'_>> {
        let starts_by = |run: &Run, index: u32| run.record(index).tags.span.start() <= span.start();
        let run = &self.runs[self.runs.partition_point(|run| starts_by(run, 0)).checked_sub(1)?];
        let top = &run.tops[run.tops.partition_point(|top| starts_by(run, top.index)) - 1];
        let entry = Node::top(self.text(), run, top);
        (span != Span::FILE && entry.span().contains(span))
            .then(|| entry.last_starting_by(span.start()))
    }
}
