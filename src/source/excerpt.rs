use std::ops::Range;

use super::{Span, printable};

const CONTEXT_BYTES: usize = 40;
const MARKED_BYTES: usize = 120;

/// A short, printable piece of the line that a span starts on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    pub marked: Range<usize>,
}

impl Excerpt {
    pub fn around(source: &str, span: Span) -> Self {
        let from = source.ceil_char_boundary(span.start().saturating_sub(CONTEXT_BYTES));
        let marked_end = source.floor_char_boundary(span.end().min(span.start() + MARKED_BYTES));
        let to = if marked_end < span.end() {
            marked_end
        } else {
            source.floor_char_boundary(marked_end + CONTEXT_BYTES)
        };

        let bytes = source.as_bytes();
        let line_start =
            memchr::memrchr2(b'\n', b'\r', &bytes[from..span.start()]).map(|end| from + end + 1);
        let line_end =
            memchr::memchr2(b'\n', b'\r', &bytes[span.start()..to]).map(|end| span.start() + end);
        let (start, end) = (line_start.unwrap_or(from), line_end.unwrap_or(to));
        let ellipsis =
            |next: Option<&u8>| if matches!(next, None | Some(b'\n' | b'\r')) { "" } else { "…" };

        let mut text = String::with_capacity(end - start + 8);
        text.push_str(ellipsis(bytes[..start].last()));
        let mut show = |part: Range<usize>| {
            for (index, piece) in source[part].split('\t').enumerate() {
                text.extend([if index > 0 { "  " } else { "" }, &printable(piece)]);
            }
            text.len()
        };
        let marked = show(start..span.start())..show(span.start()..marked_end.min(end));
        show(marked_end.min(end)..end);
        Self { text: text + ellipsis(bytes.get(end)), marked }
    }
}
