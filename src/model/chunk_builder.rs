//! Builds a chunk node by node, and parses each value as it comes.

use super::chunk::{Top, inside_cdata};
use super::record::{Record, Small, Stored, Text, Value};
use super::tabulate::tabulate;
use super::{Anomaly, Chunk, Content, Kind, Reading, Tags};
use crate::source::{Span, trim};
use crate::value::date::{self, Date};
use crate::value::decimal::Decimal;
use crate::value::language::Hreflang;
use crate::value::url::Scanned;

#[derive(Default)]
pub struct ChunkBuilder {
    chunk: Chunk,
}

/// A node that is not closed yet. Each node that is added in the meantime becomes its descendant.
pub struct Open {
    index: usize,
    kind: Kind,
    pub is_spoiled: bool,
}

const NO_VALUE: u32 = u32::MAX;

impl ChunkBuilder {
    pub fn with_capacity(nodes: usize) -> Self {
        let chunk = Chunk {
            nodes: Vec::with_capacity(nodes),
            values: Vec::with_capacity(nodes / 2),
            tops: Vec::with_capacity(nodes / 4),
            ..Chunk::default()
        };
        Self { chunk }
    }

    pub fn entries(&self) -> usize {
        self.chunk.len()
    }

    #[inline(always)]
    pub fn open(&mut self, kind: Kind) -> Open {
        self.chunk.summary.note_kind(kind);
        self.chunk.nodes.push(Stored::Large { kind, index: NO_VALUE });
        Open { index: self.chunk.nodes.len() - 1, kind, is_spoiled: false }
    }

    /// Closes a node that has no text of its own.
    #[inline(always)]
    pub fn close(&mut self, node: Open, tags: Tags) {
        let reading = if node.is_spoiled { Reading::Spoiled } else { Reading::Whole };
        self.store(node, tags, reading, Text::Content, NO_VALUE);
    }

    /// Closes a node with its text, and parses that by the grammar of the node's kind.
    #[inline(always)]
    pub fn close_with(&mut self, node: Open, tags: Tags, source: &str, padded: &str) {
        let text = trim(padded);
        self.chunk.summary.note(Anomaly::Padded, text.len() != padded.len());
        self.chunk.summary.note(Anomaly::Empty, text.is_empty());
        let (reading, value) = match text {
            _ if node.is_spoiled => (Reading::Spoiled, NO_VALUE),
            "" => (Reading::Empty, NO_VALUE),
            _ => (Reading::Whole, self.add_value(node.kind, text)),
        };
        let written = tags.content.of(source);
        let equals_padded = |part: &str| std::ptr::eq(part, padded) || part == padded;
        let text = if equals_padded(written) {
            Text::Content
        } else if inside_cdata(written).is_some_and(equals_padded) {
            Text::Cdata
        } else {
            self.chunk.decoded.push_str(padded);
            Text::Decoded(Span::new(
                self.chunk.decoded.len() - padded.len(),
                self.chunk.decoded.len(),
            ))
        };
        self.store(node, tags, reading, text, value);
    }

    /// The index of the node that is opened next.
    #[inline(always)]
    pub fn next_node(&self) -> usize {
        self.chunk.nodes.len()
    }

    /// Forgets the nodes from this index on, which are part of no entry. The summary may then name
    /// more than the chunk holds, which costs only time.
    pub fn discard_from(&mut self, index: usize) {
        self.chunk.nodes.truncate(index);
    }

    /// Makes an entry of the closed node at this index.
    pub fn add_top(&mut self, index: usize) {
        let find = |is_sought: fn(Kind) -> bool| {
            (index
                + self.chunk.nodes[index..]
                    .iter()
                    .position(|node| is_sought(node.kind()))
                    .unwrap_or(0)) as u32
        };
        self.chunk.tops.push(Top {
            index: index as u32,
            start: self.chunk.record(index as u32).tags.span.start() as u32,
            loc: find(Kind::is_loc),
            lastmod: find(Kind::is_lastmod),
        });
    }

    /// Adds an entry that is only a URL, as a line of text is.
    pub fn add_line(
        &mut self,
        [entry, loc]: [Kind; 2],
        source: &str,
        line: Span,
        url: Span,
        is_spoiled: bool,
    ) {
        let bare = |span| Tags { span, name_length: 0, content: span };
        let top = self.next_node();
        let entry = self.open(entry);
        let loc = Open { is_spoiled, ..self.open(loc) };
        self.close_with(loc, bare(url), source, url.of(source));
        self.close(entry, bare(line));
        self.add_top(top);
    }

    /// Adds the entry for a cell of a list. The URL may differ from the cell's text.
    pub fn add_row(&mut self, source: &str, cell: Span, url: &str) {
        let tags = Tags { span: cell, name_length: 0, content: cell };
        let top = self.next_node();
        let entry = self.open(Kind::Url);
        let loc = self.open(Kind::Loc);
        self.close_with(loc, tags, source, url);
        self.close(entry, tags);
        self.add_top(top);
    }

    pub fn finish(self, source: &str) -> Chunk {
        let Chunk { nodes, values, tops, .. } = &self.chunk;
        // Cloning frees the spare capacity, which an allocator may keep after `shrink_to_fit`.
        let nodes = nodes.clone();
        let values = values.clone();
        let tops = tops.clone();
        let chunk = Chunk { nodes, values, tops, ..self.chunk };
        Chunk { entries: tabulate(&chunk, source), ..chunk }
    }

    #[inline(always)]
    fn add_value(&mut self, kind: Kind, text: &str) -> u32 {
        let value = match kind.shape().content {
            Content::Url => Some(Value::Url(Scanned::new(text, &mut self.chunk.origins))),
            Content::FeedDate if kind == Kind::PubDate => {
                date::parse_rfc822(text).map(Ok).map(Value::Date)
            }
            Content::Date | Content::FeedDate => Some(Value::Date(Date::parse(text))),
            Content::Decimal => Decimal::parse(text).map(Value::Decimal),
            Content::Language => Some(Value::Hreflang(Hreflang::parse(text), Hreflang::key(text))),
            _ => None,
        };
        if let Some(Value::Url(Ok(url))) = &value
            && kind.is_loc()
            && self.chunk.listed_origins.last() != Some(&url.origin_index())
        {
            self.chunk.listed_origins.push(url.origin_index());
        }
        self.chunk.summary.note_value(kind, text, value.as_ref());
        value.map_or(NO_VALUE, |value| {
            self.chunk.values.push(value);
            self.chunk.values.len() as u32 - 1
        })
    }

    fn note_children(&mut self, parent: Kind, first: u32) {
        let mut next = first as usize;
        let children = std::iter::from_fn(|| {
            let child = self.chunk.unpack(self.chunk.nodes.get(next)?);
            next += 1 + child.descendants as usize;
            Some(child.kind)
        });
        self.chunk
            .summary
            .note(Anomaly::OddChildren, !super::chunk_summary::are_orderly(parent, children));
    }

    #[inline(always)]
    fn store(
        &mut self,
        Open { index, kind, .. }: Open,
        tags: Tags,
        reading: Reading,
        text: Text,
        value: u32,
    ) {
        let first = index as u32 + 1;
        let end = self.chunk.nodes.len() as u32;
        if !kind.shape().attributes.is_empty() || !kind.shape().children.is_empty() {
            self.note_children(kind, first);
        }
        let record = Record { kind, reading, tags, text, descendants: end - first, value };
        self.chunk.nodes[index] = match Small::pack(record) {
            Some(small) => Stored::Small(small),
            None => {
                self.chunk.large.push(record);
                Stored::Large { kind, index: self.chunk.large.len() as u32 - 1 }
            }
        };
    }
}
