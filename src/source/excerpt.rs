use std::ops::Range;

use super::{Span, printable};

/// The line's start or end is shown if it is within this many bytes of the span. Otherwise half as
/// many bytes of context are shown.
const REACH: usize = 80;
const MARKED_BYTES: usize = 120;

/// A short, printable piece of the line that a span starts on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    pub marked: Range<usize>,
    /// Whether some of the line is left out.
    pub is_of_a_long_line: bool,
}

impl Excerpt {
    pub fn around(source: &str, span: Span) -> Self {
        let bytes = source.as_bytes();
        let marked_end = source.floor_char_boundary(span.end().min(span.start() + MARKED_BYTES));
        let from = span.start().saturating_sub(REACH);
        let start = match memchr::memrchr2(b'\n', b'\r', &bytes[from..span.start()]) {
            Some(line_end) => from + line_end + 1,
            None if from == 0 => 0,
            None => source.ceil_char_boundary(from + REACH / 2),
        };
        let reach = if marked_end < span.end() { 0 } else { REACH };
        let to = bytes.len().min(marked_end + reach);
        let end = match memchr::memchr2(b'\n', b'\r', &bytes[span.start()..to]) {
            Some(line_end) => span.start() + line_end,
            None if to == bytes.len() => to,
            None => source.floor_char_boundary(to - reach / 2),
        };
        let ellipsis =
            |next: Option<&u8>| if matches!(next, None | Some(b'\n' | b'\r')) { "" } else { "…" };

        let mut text = String::with_capacity(end - start + 8);
        let [before, after] = [bytes[..start].last(), bytes.get(end)].map(ellipsis);
        text.push_str(before);
        let mut show = |part: Range<usize>| {
            for (index, piece) in source[part].split('\t').enumerate() {
                text.extend([if index > 0 { "  " } else { "" }, &printable(piece)]);
            }
            text.len()
        };
        let marked = show(start..span.start())..show(span.start()..marked_end.min(end));
        show(marked_end.min(end)..end);
        Self {
            text: text + after,
            marked,
            is_of_a_long_line: !(before.is_empty() && after.is_empty()),
        }
    }
}
