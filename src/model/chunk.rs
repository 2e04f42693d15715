//! The storage behind the tree: a chunk of whole entries, flat and in document order.

use super::record::{Record, Stored, Text, Value};
use super::{ChunkSummary, EntryTable};
use crate::value::url::{Origin, Origins};

#[derive(Default)]
pub struct Chunk {
    pub summary: ChunkSummary,
    pub entries: EntryTable,
    pub(super) nodes: Vec<Stored>,
    /// The records that do not fit in `nodes`.
    pub(super) large: Vec<Record>,
    /// The nodes that have no parent.
    pub(super) tops: Vec<Top>,
    pub(super) values: Vec<Value>,
    pub(super) decoded: String,
    pub(super) origins: Origins,
    /// The indexes in `origins` of the entries' own URLs. An index may occur several times.
    pub(super) listed_origins: Vec<u32>,
}

/// A node that has no parent: an entry, or a foreign element among the entries.
#[derive(Clone, Copy)]
pub(super) struct Top {
    pub index: u32,
    /// Its offset in the file.
    pub start: u32,
    /// The index of the entry's URL node, or `index` when it has none.
    pub loc: u32,
    /// The index of the entry's date node, or `index` when it has none.
    pub lastmod: u32,
}

impl Chunk {
    pub fn len(&self) -> usize {
        self.tops.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tops.is_empty()
    }

    /// The origins of its entries' own URLs.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.listed_origins.iter().map(|&index| self.origins.get(index))
    }

    #[inline(always)]
    pub(super) fn record(&self, index: u32) -> Record {
        self.unpack(&self.nodes[index as usize])
    }

    #[inline(always)]
    pub(super) fn unpack(&self, stored: &Stored) -> Record {
        match stored {
            Stored::Small(small) => small.unpack(),
            Stored::Large { index, .. } => self.large[*index as usize],
        }
    }

    #[inline(always)]
    pub(super) fn text_of<'a>(&'a self, record: Record, source: &'a str) -> &'a str {
        match record.text {
            Text::Content => record.tags.content.of(source),
            Text::Cdata => inside_cdata(record.tags.content.of(source)).unwrap_or_default(),
            Text::Decoded(span) => span.of(&self.decoded),
        }
    }
}

pub(super) fn inside_cdata(written: &str) -> Option<&str> {
    written.strip_prefix("<![CDATA[")?.strip_suffix("]]>")
}
