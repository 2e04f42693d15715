//! How a node is stored. Nearly all nodes fit in sixteen bytes, and the rest point to a larger
//! record.

use super::Kind;
use crate::source::Span;
use crate::value::date::{Date, DateFault};
use crate::value::decimal::Decimal;
use crate::value::language::Hreflang;
use crate::value::url::{Scanned, UrlFault};

/// Whether a node's value could be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Whole,
    Empty,
    /// Spoiled by a fault that is reported already, so no rule should judge it.
    Spoiled,
}

/// Where an element or attribute stands.
#[derive(Clone, Copy)]
pub struct Tags {
    pub span: Span,
    pub name_length: usize,
    /// Between the tags, or between the quotes.
    pub content: Span,
}

/// Where a node's text is to be found.
#[derive(Clone, Copy)]
pub(super) enum Text {
    Content,
    /// In the one CDATA section that is its content.
    Cdata,
    /// In the chunk's own text, since an entity or a comment makes it differ from its source.
    Decoded(Span),
}

#[derive(Clone, Copy)]
pub(super) enum Value {
    Url(Result<Scanned, UrlFault>),
    Date(Result<Date, DateFault>),
    Decimal(Decimal),
    /// With its `Hreflang::key`.
    Hreflang(Hreflang, u64),
}

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub kind: Kind,
    pub reading: Reading,
    pub tags: Tags,
    pub text: Text,
    pub descendants: u32,
    /// The index of its parsed value in the chunk, or `u32::MAX` when it has none.
    pub value: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Stored {
    Small(Small),
    Large { kind: Kind, index: u32 },
}

const _: () = assert!(size_of::<Stored>() == 16);

#[derive(Clone, Copy)]
pub(super) struct Small {
    pub kind: Kind,
    reading: Reading,
    is_cdata: bool,
    name_length: u8,
    /// The bytes before the content, such as `<loc>`.
    opening_length: u8,
    /// The bytes after the content, such as `</loc>`.
    closing_length: u8,
    content_length: u16,
    descendants: u16,
    value: u16,
    start: u32,
}

impl Small {
    #[inline(always)]
    pub fn pack(record: Record) -> Option<Self> {
        let Tags { span, name_length, content } = record.tags;
        let is_cdata = match record.text {
            Text::Content => false,
            Text::Cdata => true,
            Text::Decoded(_) => return None,
        };
        Some(Self {
            kind: record.kind,
            reading: record.reading,
            is_cdata,
            name_length: name_length.try_into().ok()?,
            opening_length: content.start().checked_sub(span.start())?.try_into().ok()?,
            closing_length: span.end().checked_sub(content.end())?.try_into().ok()?,
            content_length: content.len().try_into().ok()?,
            descendants: record.descendants.try_into().ok()?,
            value: record.value.wrapping_add(1).try_into().ok()?,
            start: span.start() as u32,
        })
    }

    #[inline(always)]
    pub fn unpack(&self) -> Record {
        let content = Span::at(
            self.start as usize + usize::from(self.opening_length),
            self.content_length.into(),
        );
        let span = Span::new(self.start as usize, content.end() + usize::from(self.closing_length));
        Record {
            kind: self.kind,
            reading: self.reading,
            tags: Tags { span, name_length: self.name_length.into(), content },
            text: if self.is_cdata { Text::Cdata } else { Text::Content },
            descendants: self.descendants.into(),
            value: u32::from(self.value).wrapping_sub(1),
        }
    }
}

impl Stored {
    #[inline(always)]
    pub fn kind(&self) -> Kind {
        match *self {
            Self::Small(Small { kind, .. }) | Self::Large { kind, .. } => kind,
        }
    }
}
