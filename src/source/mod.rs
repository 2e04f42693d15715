//! Text, spans within it, and their lines and columns.

mod audience;
mod byte_block;
pub mod cell;
mod display;
mod excerpt;
mod file_id;
mod invisible;
mod locator;
mod reading;
mod span;

use std::borrow::Cow;

pub use audience::{GIVE_THE_ADDRESS, for_command_or_page};
pub use byte_block::{Bits, ByteBlock};
pub use display::{
    LONGEST_URL, clip, count, is_unprintable, printable, quote, safe_at_line_start, thousands,
};
pub use excerpt::Excerpt;
pub use file_id::{FileId, FileSpan};
pub use invisible::{as_plain_blank, name_invisible};
pub use locator::{Locator, Position};
pub use reading::{Reading, being_read};
pub use span::Span;

const BOM: &str = "\u{feff}";

/// A file's text. Spans count from after the byte order mark.
pub struct Source<'a> {
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
    /// The UTF-8 byte order mark that the file starts with, or nothing.
    pub bom: &'static str,
    /// The number of bytes before decoding.
    pub size: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16,
    /// Some bytes are not UTF-8, and read as U+FFFD.
    InvalidUtf8,
}

impl<'a> Source<'a> {
    pub fn decode(bytes: &'a [u8]) -> Self {
        let (text, used, had_errors) = encoding_rs::UTF_8.decode(bytes);
        let encoding = match (used == encoding_rs::UTF_8, had_errors) {
            (true, false) => Encoding::Utf8,
            (true, true) => Encoding::InvalidUtf8,
            (false, _) => Encoding::Utf16,
        };
        let bom = if bytes.starts_with(BOM.as_bytes()) { BOM } else { "" };
        Self { text, encoding, bom, size: bytes.len() }
    }

    pub fn locator(&self) -> Locator<'_> {
        Locator::new(&self.text, self.bom.len())
    }
}

/// XML's four whitespace characters. `char::is_whitespace` also takes a no-break space.
pub fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\n')
}

#[inline(always)]
pub fn trim(text: &str) -> &str {
    if matches!(text.as_bytes(), [b'!'..=u8::MAX, .., b'!'..=u8::MAX]) {
        text
    } else {
        trim_slowly(text)
    }
}

fn trim_slowly(text: &str) -> &str {
    let is_text = |byte: u8| !is_space(byte.into());
    let start = text.bytes().position(is_text).unwrap_or(text.len());
    let end = text.bytes().rposition(is_text).map_or(start, |last| last + 1);
    &text[start..end]
}

pub fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| is_space(byte.into()))
}

/// The span of each line, without its LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line = Span::at(start, length);
        start += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}
