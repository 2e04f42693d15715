//! A list as a document, so that `check` and `urls` take it as they take a sitemap.

use foldhash::HashSet;

use super::{Clues, PREVIEW_BYTES, headings, is_list, read_decoded, table};
use crate::model::{ChunkBuilder, Document, FaultKind, FileFormat};
use crate::pages::Row;
use crate::parse::Contents;
use crate::source::{Source, Span};

const ROWS_IN_CHUNK: usize = 1000;

/// Whether a file is another tool's list. A text sitemap has no header and no bare paths, and may
/// have commas in its URLs.
pub fn is_export(bytes: &[u8], clues: &Clues) -> bool {
    let preview = &bytes[..bytes.len().min(PREVIEW_BYTES as usize)];
    let is_named_sitemap = clues
        .name
        .rsplit('/')
        .next()
        .is_some_and(|name| name.to_ascii_lowercase().contains("sitemap"));
    if (is_named_sitemap && !clues.is_named_table())
        || !is_list(&preview[..preview.len().min(4096)])
    {
        return false;
    }
    let text = Source::decode(preview).text;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let Some(&first) = lines.peek() else { return false };
    clues.is_named_table()
        || first.starts_with("{\"url\"")
        || headings::is_page(first)
        || table::has_header(&text)
        || (clues.address.is_some() && first.starts_with('/') && !text.contains("://"))
}

pub fn document<'a>(contents: &'a Contents, clues: &Clues) -> Document<'a> {
    let mut document = Document::new(Source::decode(&contents.bytes), FileFormat::List);
    let (text, mut chunks) = (document.text(), Vec::<ChunkBuilder>::new());
    let (mut offset, mut seen) = (0, HashSet::default());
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
    let fault = match read_decoded(text.as_bytes(), clues, &mut add) {
        Ok(passed_over) => passed_over.in_words().map(FaultKind::CellsWithNoUrl),
        Err(cause) => Some(FaultKind::UnreadableList(cause.to_string())),
    };
    document.chunks = chunks.into_iter().map(|chunk| chunk.finish(text)).collect();
    document.faults.extend(fault.map(|fault| fault.at(Span::FILE)));
    document
}

/// Where a cell stands, at or after the offset. One that is written with escapes gets the start of the next line.
fn find(text: &str, offset: usize, cell: &str) -> Span {
    let rest = &text[offset..];
    let near = &rest[..rest.floor_char_boundary(PREVIEW_BYTES as usize)];
    match near.find(cell) {
        Some(start) => Span::at(offset + start, cell.len()),
        None => Span::at(text.len() - rest.trim_start().len(), 0),
    }
}
