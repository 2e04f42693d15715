//! What a program leaves in a URL when it had no value to put there.

use crate::source::Span;
use crate::value::url::Mark;

/// A URL with none of these marks cannot contain a leftover.
pub const MARKS: [Mark; 6] = [
    Mark::Bracket,
    Mark::Percent,
    Mark::Illegal,
    Mark::Punctuation,
    Mark::Parameters,
    Mark::Undefined,
];

/// The first leftover among the path segments and parameter values from `start` on.
pub fn find(text: &str, start: usize) -> Option<Span> {
    let mut offset = start;
    text.as_bytes()[start..].split(|byte| matches!(byte, b'/' | b'?' | b'&' | b'=')).find_map(
        |piece| {
            let span = Span::at(offset, piece.len());
            offset = span.end() + 1;
            (matches!(piece, [b'u' | b'[' | b'%' | b':' | b'{' | b'$', ..])
                && is_leftover(span.of(text)))
            .then_some(span)
        },
    )
}

/// Whether a URL holds a blank to be filled in, such as `%PUBLIC_URL%`, `%s`, `<slug>` or `{id}`.
pub fn has_placeholder(text: &str) -> bool {
    let is_format = |(offset, _): (usize, char)| {
        text[offset..]
            .strip_prefix('%')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '('))
            && !text[..offset].ends_with(|c: char| c.is_ascii_digit())
    };
    find(text, 0).is_some()
        || text.contains(['{', '}', '<', '>'])
        || crate::value::url::illegal_characters(text, 0).any(is_format)
}

fn is_leftover(piece: &str) -> bool {
    let piece = percent_encoding::percent_decode_str(piece).decode_utf8_lossy();
    let piece = piece.trim_end_matches(".html");
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
    };
    let is_enclosed = |open: char, close: char| {
        piece.starts_with(open)
            && piece.ends_with(close)
            && is_name(piece.trim_matches([open, close, '.']))
    };
    matches!(piece, "undefined" | "[object Object]")
        || is_enclosed('[', ']')
        || is_enclosed('{', '}')
        || piece.starts_with("{{")
        || piece.starts_with("${")
        || piece.strip_prefix(':').is_some_and(is_name)
}
