//! Where to cut the root's children into chunks.

use memchr::memmem::Finder;

use super::lexer::SECTIONS;
use crate::source::Span;

/// Spans of at least `chunk_bytes` that cover `body`, each ending after an entry's end tag.
pub fn chunks(text: &str, body: Span, entry_name: &str, chunk_bytes: usize) -> Vec<Span> {
    let bytes = &text.as_bytes()[..body.end()];
    let end_tag = format!("</{entry_name}>");
    let finder = Finder::new(&end_tag);
    let mut chunks = Vec::new();
    let mut start = body.start();
    let mut scanned = body.start();
    while let from = start.saturating_add(chunk_bytes).max(scanned)
        && let Some(found) = bytes.get(from..).and_then(|rest| finder.find(rest))
    {
        scanned = past_sections(bytes, scanned, from + found);
        if scanned == from + found {
            scanned += end_tag.len();
            chunks.push(Span::new(start, scanned));
            start = scanned;
        }
    }
    chunks.push(Span::new(start, body.end()));
    chunks
}

/// Returns `target`, or the end of the comment, CDATA section or instruction that contains it.
fn past_sections(bytes: &[u8], mut offset: usize, target: usize) -> usize {
    while offset < target
        && let Some(found) = memchr::memchr2(b'!', b'?', &bytes[offset..target])
    {
        let tag = &bytes[offset + found - 1..];
        offset += found + 1;
        if let Some((_, open, close)) =
            SECTIONS.iter().find(|(_, open, _)| tag.starts_with(open.as_bytes()))
        {
            let rest = &tag[open.len()..];
            // Most sections are too short to repay setting up a search for all of `close`.
            let mut ends = memchr::memchr_iter(b'>', rest).map(|at| at + 1);
            let length =
                ends.find(|&end| rest[..end].ends_with(close.as_bytes())).unwrap_or(rest.len());
            offset = bytes.len() - rest.len() + length;
        }
    }
    offset.max(target)
}
