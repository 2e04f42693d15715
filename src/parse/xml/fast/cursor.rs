//! Scans well-formed XML sixteen bytes at a time. A method that returns `None` leaves the entry to
//! roxmltree.

use std::borrow::Cow;

use crate::source::{Bits, ByteBlock, Span};
use crate::value::reference::{self, Reference};

/// The first byte of U+FFFE and U+FFFF, the only characters past the controls that XML forbids.
const MAYBE_FORBIDDEN: u8 = 0xef;

pub struct Cursor<'a> {
    text: &'a str,
    rest: &'a [u8],
}

/// A text to expect, ready to be compared in one step.
pub struct Literal {
    start: ByteBlock,
    bits: Bits,
    text: Box<str>,
}

impl Literal {
    pub fn new(parts: &[&str]) -> Self {
        let text = parts.concat();
        Self {
            start: ByteBlock::of(text.as_bytes()),
            bits: ByteBlock::first(text.len()),
            text: text.into(),
        }
    }
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str, span: Span) -> Self {
        Self { text: &source[..span.end()], rest: span.of(source).as_bytes() }
    }

    #[inline(always)]
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    #[inline(always)]
    pub fn is_at<const N: usize>(&self, expected: &[u8; N]) -> bool {
        self.rest.first_chunk() == Some(expected)
    }

    #[inline(always)]
    pub fn skip<const N: usize>(&mut self, expected: &[u8; N]) -> bool {
        self.advance_if(self.is_at(expected), N)
    }

    #[inline(always)]
    pub fn skip_literal(&mut self, Literal { start, bits, text }: &Literal) -> bool {
        let is_there = ByteBlock::of(self.rest).same_as(*start) & bits == *bits
            && (text.len() <= ByteBlock::LENGTH || self.rest.starts_with(text.as_bytes()));
        self.advance_if(is_there, text.len())
    }

    /// Skips `<news`, but not where it is the start of `<news_date` or `<news:news`.
    #[inline(always)]
    pub fn skip_word(&mut self, word: &Literal) -> bool {
        !matches!(self.rest.get(word.text.len()), Some(b'_' | b':')) && self.skip_literal(word)
    }

    #[inline(always)]
    pub fn skip_space(&mut self) -> bool {
        if let [b'!'..=u8::MAX, ..] | [b' ', b'!'..=u8::MAX, ..] = self.rest {
            return self.skip(b" ");
        }
        let length = ByteBlock::length_until(self.rest, |block| {
            block.any_of(*b" \n\t\r") ^ ByteBlock::first(ByteBlock::LENGTH)
        });
        self.advance_if(length > 0, length)
    }

    /// Skips whitespace and comments.
    #[inline(always)]
    pub fn skip_filler(&mut self) -> Option<()> {
        loop {
            self.skip_space();
            if !self.skip(b"<!--") {
                return Some(());
            }
            self.comment()?;
        }
    }

    /// Skips the end of a start tag, and says whether an end tag is to follow.
    #[inline(always)]
    pub fn end_of_tag(&mut self) -> Option<bool> {
        if self.skip(b">") { Some(true) } else { self.skip(b"/>").then_some(false) }
    }

    /// An element's text, up to an end tag.
    #[inline(always)]
    pub fn text(&mut self) -> Option<Cow<'a, str>> {
        let start = self.plain(*b"<&]");
        if self.is_at(b"</") { Some(start.into()) } else { self.text_in_pieces(start.into()) }
    }

    /// An attribute's value: where it stands between its quotes, and its text.
    #[inline(always)]
    pub fn quoted(&mut self) -> Option<(Span, Cow<'a, str>)> {
        let quote = *self.rest.first().filter(|quote| matches!(quote, b'"' | b'\''))?;
        self.advance_if(true, 1);
        let start = self.offset();
        let mut text = Cow::Borrowed(self.plain([b'<', b'&', quote]));
        while !self.skip(&[quote]) {
            text.to_mut().push(self.reference()?);
            text += self.plain([b'<', b'&', quote]);
        }
        Some((Span::new(start, self.offset() - 1), text))
    }

    fn text_in_pieces(&mut self, mut text: Cow<'a, str>) -> Option<Cow<'a, str>> {
        while !self.is_at(b"</") {
            if self.skip(b"<![CDATA[") {
                text += self.cdata()?;
            } else if self.skip(b"<!--") {
                self.comment()?;
            } else if self.is_at(b"&") {
                text.to_mut().push(self.reference()?);
            } else if self.skip(b"\r\n") {
                text += "\n";
            } else if self.is_at(b"<") || self.is_at(b"]]>") {
                return None;
            } else {
                text += self.character()?;
            }
            text += self.plain(*b"<&]");
        }
        Some(text)
    }

    fn cdata(&mut self) -> Option<&'a str> {
        let start = self.offset();
        loop {
            self.plain(*b"]");
            if self.skip(b"]]>") {
                return Some(&self.text[start..self.offset() - "]]>".len()]);
            }
            self.character()?;
        }
    }

    #[cold]
    fn comment(&mut self) -> Option<()> {
        loop {
            self.plain(*b"-");
            if self.skip(b"--") {
                return self.skip(b">").then_some(());
            }
            if !self.skip(b"\r") {
                self.character()?;
            }
        }
    }

    /// One of the five entities, or the number of a printable character.
    fn reference(&mut self) -> Option<char> {
        if !self.is_at(b"&") {
            return None;
        }
        match reference::read(&self.text[self.offset()..]) {
            (Reference::Character(character), length) if is_printable(character) => {
                self.take(length);
                Some(character)
            }
            _ => None,
        }
    }

    /// One character that stands for itself.
    fn character(&mut self) -> Option<&'a str> {
        let next = self.text[self.offset()..].chars().next()?;
        (matches!(next, '\n' | '\t') || is_printable(next)).then(|| self.take(next.len_utf8()))
    }

    /// The text up to one of these bytes, or to a character that needs a closer look.
    #[inline(always)]
    fn plain<const N: usize>(&mut self, stops: [u8; N]) -> &'a str {
        self.take(ByteBlock::length_until(self.rest, |block| {
            block.any_of(stops) | block.any_of([MAYBE_FORBIDDEN]) | block.within(0, 0x1f)
        }))
    }

    #[inline(always)]
    fn take(&mut self, length: usize) -> &'a str {
        let start = self.offset();
        self.advance_if(true, length);
        &self.text[start..start + length]
    }

    #[inline(always)]
    fn advance_if(&mut self, condition: bool, length: usize) -> bool {
        if condition {
            self.rest = &self.rest[length..];
        }
        condition
    }
}

fn is_printable(character: char) -> bool {
    character >= ' ' && !matches!(character, '\u{fffe}' | '\u{ffff}')
}
