//! Bytes to model. Parsing never fails: it gives a tree and its faults.

mod directives;
mod gzip;
mod lines;
pub mod list;
mod page;
mod parsed;
pub mod robots;
mod xml;

pub use directives::{Crawler, Link, Refresh};
pub use gzip::Contents;
#[cfg(not(target_family = "wasm"))]
pub use gzip::gunzip;
pub use page::{ContentSettings, PageNeeds, ParsedPage, Selectors};
pub use parsed::Parsed;

use crate::model::{Document, FaultKind, FileFormat, Syntax};
use crate::source::{Encoding, Source, Span, is_blank, is_space};

/// Choices that change nothing but speed.
#[derive(Clone, Copy)]
pub struct ParseOptions {
    pub chunk_bytes: usize,
    pub has_fast_reader: bool,
}

impl ParseOptions {
    /// Chunks of this size fit a core's cache, and a large file has enough of them for all cores.
    pub const FASTEST: Self = Self { chunk_bytes: 64 << 10, has_fast_reader: true };
}

pub fn sitemap(contents: &Contents) -> Document<'_> {
    sitemap_by(ParseOptions::FASTEST, contents)
}

pub fn sitemap_by(method: ParseOptions, contents: &Contents) -> Document<'_> {
    let mut document = Document::new(Source::decode(&contents.bytes), FileFormat::Unknown);
    document.gzip_layers = contents.gzip_layers;
    if let Some(fault) = contents.fault.clone().or_else(|| unreadable(document.text())) {
        document.abandon(fault.at(Span::FILE));
        return document;
    }
    if is_xml(document.text()) {
        xml::read(&mut document, method);
    } else {
        lines::read(&mut document, method.chunk_bytes);
    }
    match template_tag(&document) {
        Some(span) => document.abandon(FaultKind::Template.at(span)),
        None => note_encoding(&mut document),
    }
    document
}

pub fn starts_like_html(start: &[u8]) -> bool {
    let start = start.trim_ascii_start();
    ["<!doctype html", "<html"].iter().any(|tag| {
        start.get(..tag.len()).is_some_and(|own| own.eq_ignore_ascii_case(tag.as_bytes()))
    })
}

/// Whether a file that starts with these bytes is likely to be an index.
pub fn starts_like_index(bytes: &[u8]) -> bool {
    memchr::memmem::find(&Contents::preview(bytes), b"sitemapindex").is_some()
}

/// The unpacked start of a file, given its first bytes.
pub fn start_of(bytes: &[u8]) -> Contents {
    Contents::unpack(Contents::preview(bytes))
}

/// Whether these bytes start with the root of a sitemap.
pub fn starts_like_sitemap(bytes: &[u8]) -> bool {
    let preview = start_of(&bytes[..bytes.len().min(4096)]);
    let document = sitemap(&preview);
    matches!(document.format, FileFormat::UrlSet | FileFormat::Index)
        && document.root.is_some()
        && !document.has_fault(|kind| *kind == FaultKind::Syntax(Syntax::BeforeRoot))
}

fn unreadable(text: &str) -> Option<FaultKind> {
    // UTF-32, and UTF-16 with no byte order mark, put NUL beside every letter.
    let is_wide = text.bytes().take(8).filter(|&byte| byte == 0).count() >= 3;
    if is_blank(text) { Some(FaultKind::EmptyFile) } else { is_wide.then_some(FaultKind::NotUtf8) }
}

pub fn is_xml(text: &str) -> bool {
    let holds = |tag: &&str| memchr::memmem::find(text.as_bytes(), tag.as_bytes()).is_some();
    text.trim_start_matches(is_space).starts_with('<')
        || ["<?xml", "<urlset", "<sitemapindex", "<rss", "<feed"].iter().any(holds)
}

/// Front matter, or a template's tag between elements.
fn template_tag(document: &Document) -> Option<Span> {
    let text = document.text();
    if text.starts_with("---\n") || text.starts_with("---\r") {
        return Some(Span::at(0, 3));
    }
    let is_between_elements = |kind: &FaultKind| {
        matches!(
            kind,
            FaultKind::StrayText { .. }
                | FaultKind::NoUrls
                | FaultKind::Syntax(Syntax::BeforeRoot | Syntax::AfterRoot)
        )
    };
    let stray = document.faults.iter().filter(|fault| is_between_elements(&fault.kind));
    let first_line =
        if document.format == FileFormat::Text { crate::source::lines(text).next() } else { None };
    stray.map(|fault| fault.span).chain(first_line).find_map(|span| {
        let written = span.of(text);
        let offset = written.find("{%").or_else(|| written.find("{{"))?;
        (Some(span) != first_line || offset == 0).then(|| Span::at(span.start() + offset, 2))
    })
}

fn note_encoding(document: &mut Document) {
    let span = match document.source.encoding {
        Encoding::Utf8 => return,
        Encoding::Utf16 => Span::FILE,
        Encoding::InvalidUtf8 => {
            let first = document.text().find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            Span::at(first, char::REPLACEMENT_CHARACTER.len_utf8())
        }
    };
    let place = document.faults.partition_point(|fault| fault.span < span);
    document.faults.insert(place, FaultKind::NotUtf8.at(span));
}

/// Whether a value lost characters in decoding, which the finding on the encoding explains.
fn is_garbled(source: &Source, value: &str) -> bool {
    source.encoding == Encoding::InvalidUtf8 && value.contains(char::REPLACEMENT_CHARACTER)
}
