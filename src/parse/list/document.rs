//! Turns a list into a `Document`, so that `check` and `urls` can treat it like a sitemap.

use std::io;

use foldhash::HashSet;

use super::{Layout, ListContext, Omissions, PREVIEW_BYTES};
use crate::model::{ChunkBuilder, Document, FileFormat};
use crate::pages::Row;
use crate::parse::Contents;
use crate::source::{Source, Span};

const ROWS_IN_CHUNK: usize = 1000;

/// Also gives the rows that were left out, or why the rest of the file could not be read.
pub fn document<'a>(
    contents: &'a Contents,
    layout: &Layout,
    context: &ListContext,
) -> (Document<'a>, io::Result<Omissions>) {
    let mut document = Document::new(Source::decode(&contents.bytes), FileFormat::List);
    let text = document.text();
    let mut chunks = Vec::<ChunkBuilder>::new();
    let mut offset = 0;
    let mut seen = HashSet::default();
    let mut add = |row: Row| {
        let span = find(text, offset, row.written);
        offset = text[span.end()..].find(['\n', '\r']).map_or(span.end(), |end| span.end() + end);
        if seen.insert(xxhash_rust::xxh3::xxh3_64(row.url.as_bytes())) {
            if chunks.last().is_none_or(|chunk| chunk.entries() >= ROWS_IN_CHUNK) {
                chunks.push(ChunkBuilder::default());
            }
            chunks.last_mut().into_iter().for_each(|chunk| chunk.add_row(text, span, row.url));
        }
    };
    let omissions = layout.read(&contents.bytes[..], context, &mut add);
    document.chunks = chunks.into_iter().map(|chunk| chunk.finish(text)).collect();
    (document, omissions)
}

/// Finds a cell's text at or after the offset. If escapes hide the text, returns the start of the
/// next line.
fn find(text: &str, offset: usize, cell: &str) -> Span {
    let rest = &text[offset..];
    let near = &rest[..rest.floor_char_boundary(PREVIEW_BYTES as usize)];
    // CSV doubles a quote, and JSON has a backslash before it already.
    let cell = if cell.contains('\\') { cell.into() } else { cell.replace('"', "\"\"") };
    match memchr::memmem::find(near.as_bytes(), cell.as_bytes()) {
        Some(start) => Span::at(offset + start, cell.len()),
        None => Span::at(text.len() - rest.trim_start().len(), 0),
    }
}
