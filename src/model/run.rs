//! The storage behind the tree: a run of whole entries, flat and in document order.

use super::{Content, Kind};
use crate::source::{Span, trim};
use crate::value::date::{self, Date, DateFault};
use crate::value::decimal::Decimal;
use crate::value::language::Hreflang;
use crate::value::url::{Origins, Scanned, UrlFault};

#[derive(Default)]
pub struct Run {
    pub(super) nodes: Vec<Record>,
    /// The index of each node that has no parent.
    pub(super) tops: Vec<u32>,
    pub(super) values: Vec<Value>,
    /// The text of values that differ from their source, by an entity, CDATA or a comment.
    pub(super) decoded: Vec<Box<str>>,
    pub(super) origins: Origins,
    /// A bit for each kind that occurs.
    pub(super) kinds: u128,
}

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub kind: Kind,
    pub reading: Reading,
    pub name_length: u16,
    pub descendants: u32,
    pub span: Span,
    pub content: Span,
    pub decoded: u32,
    pub value: u32,
}

/// An index that no `Vec` reaches.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Whole,
    Empty,
    /// Spoiled by a fault that is reported already, so no rule should judge it.
    Spoiled,
}

#[derive(Clone, Copy)]
pub(super) enum Value {
    Url(Result<Scanned, UrlFault>),
    Date(Result<Date, DateFault>),
    Decimal(Decimal),
    Hreflang(Hreflang),
}

impl Run {
    /// Adds a node, which holds all that is added until it is closed.
    pub fn open(&mut self, kind: Kind, span: Span, name_length: usize, content: Span) -> usize {
        let index = self.nodes.len();
        self.kinds |= kind.bit();
        self.nodes.push(Record {
            kind,
            reading: Reading::Whole,
            name_length: u16::try_from(name_length).unwrap_or_default(),
            descendants: 0,
            span,
            content,
            decoded: NONE,
            value: NONE,
        });
        index
    }

    pub fn close(&mut self, index: usize) {
        self.nodes[index].descendants = (self.nodes.len() - index - 1) as u32;
    }

    pub fn close_top(&mut self, index: usize) {
        self.close(index);
        self.tops.push(index as u32);
    }

    pub fn spoil(&mut self, index: usize) {
        self.nodes[index].reading = Reading::Spoiled;
    }

    /// Gives a node its text, and parses that by the grammar of the node's kind.
    pub fn set_text(&mut self, index: usize, source: &str, text: &str) {
        let node = &mut self.nodes[index];
        if node.content.of(source) != text {
            node.decoded = self.decoded.len() as u32;
            self.decoded.push(text.into());
        }
        let text = trim(text);
        if node.reading == Reading::Whole && text.is_empty() {
            node.reading = Reading::Empty;
        }
        let value = match node.kind.shape().content {
            _ if node.reading != Reading::Whole => None,
            Content::Url => Some(Value::Url(Scanned::new(text, &mut self.origins))),
            Content::FeedDate if node.kind == Kind::PubDate => {
                date::parse_rfc822(text).map(Ok).map(Value::Date)
            }
            Content::Date | Content::FeedDate => Some(Value::Date(Date::parse(text))),
            Content::Decimal => Decimal::parse(text).map(Value::Decimal),
            Content::Language => Some(Value::Hreflang(Hreflang::parse(text))),
            _ => None,
        };
        if let Some(value) = value {
            node.value = self.values.len() as u32;
            self.values.push(value);
        }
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
        let top = self.open(entry, line, 0, line);
        let child = self.open(loc, url, 0, url);
        if is_spoiled {
            self.spoil(child);
        }
        self.set_text(child, source, url.of(source));
        self.close_top(top);
    }

    pub fn len(&self) -> usize {
        self.tops.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tops.is_empty()
    }

    pub fn with_capacity(nodes: usize) -> Self {
        Self {
            nodes: Vec::with_capacity(nodes),
            values: Vec::with_capacity(nodes / 2),
            ..Self::default()
        }
    }

    /// Gives back spare room, which an allocator may keep when it is only asked to shrink.
    pub fn shrink(&mut self) {
        (self.nodes, self.values) = (self.nodes.clone(), self.values.clone());
    }
}
