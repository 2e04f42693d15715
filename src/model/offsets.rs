//! From offsets in a decoded XML value back to the text as it was written.

use crate::source::Span;
use crate::value::reference::{self, Reference};

/// The part of `raw` that decodes to `part`.
pub(super) fn written(raw: &str, part: Span) -> Span {
    let mut start = None;
    let mut decoded = 0;
    let mut end = 0;
    for (span, decoded_length) in characters(raw) {
        if decoded >= part.start() {
            start.get_or_insert(span.start());
        }
        if decoded >= part.end() {
            break;
        }
        decoded += decoded_length;
        end = span.end();
    }
    let start = start.unwrap_or(end);
    Span::new(start, end.max(start))
}

/// Where each character of the decoded value is written, and how many bytes it decodes to.
fn characters(raw: &str) -> impl Iterator<Item = (Span, usize)> {
    let mut offset = 0;
    let mut in_cdata = false;
    std::iter::from_fn(move || {
        loop {
            let rest = &raw[offset..];
            let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
            let (length, decoded) = match rest.chars().next()? {
                ']' if in_cdata && rest.starts_with("]]>") => {
                    in_cdata = false;
                    ("]]>".len(), 0)
                }
                '<' if !in_cdata && rest.starts_with("<![CDATA[") => {
                    in_cdata = true;
                    ("<![CDATA[".len(), 0)
                }
                '<' if !in_cdata && rest.starts_with("<!--") => (through("-->"), 0),
                '<' if !in_cdata && rest.starts_with("<?") => (through("?>"), 0),
                '&' if !in_cdata => match reference::read(rest) {
                    (Reference::Character(character), length) => (length, character.len_utf8()),
                    _ => (1, 1),
                },
                '\r' if rest.starts_with("\r\n") => (2, 1),
                character => (character.len_utf8(), character.len_utf8()),
            };
            offset += length;
            if decoded > 0 {
                return Some((Span::new(offset - length, offset), decoded));
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_over_entities_comments_and_cdata() {
        // This decodes to `a&b&c`.
        let raw = "a&amp;<!-- x -->b<![CDATA[&c]]>";
        let parts = [(0..1, "a"), (1..2, "&amp;"), (2..3, "b"), (3..5, "&c"), (5..5, "")];
        for (part, expected) in parts {
            assert_eq!(written(raw, part.into()).of(raw), expected);
        }
    }
}
