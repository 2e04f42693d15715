//! Edits that several URL rules make.

use crate::rules::prelude::*;
use crate::value::url::percent_encode;

/// A longer URL gets no fix: respelling would not save it, and each edit costs a scan of the text.
const LONGEST_EDITED: usize = 8192;

/// Replaces each part, or none of them when one cannot be edited.
pub fn replace_all<T: AsRef<str>>(
    node: Node,
    parts: impl IntoIterator<Item = (Span, T)>,
) -> Vec<Edit> {
    if node.text().len() > LONGEST_EDITED {
        return Vec::new();
    }
    let edits = parts.into_iter().map(|(part, text)| node.edit(part, text.as_ref()));
    edits.collect::<Option<_>>().unwrap_or_default()
}

pub fn encode_all(node: Node, characters: impl Iterator<Item = (usize, char)>) -> Vec<Edit> {
    replace_all(
        node,
        characters.map(|(offset, c)| (Span::at(offset, c.len_utf8()), percent_encode(c))),
    )
}

/// Drops query parameters, each with the separator that it no longer needs.
pub fn drop_parameters(node: Node, url: Url, is_dropped: impl Fn(&str) -> bool) -> Vec<Edit> {
    let Some(query) = url.query() else { return Vec::new() };
    let Some((_, first_kept)) = url.parameters().find(|(name, _)| !is_dropped(name)) else {
        return replace_all(node, [(Span::new(query.start() - 1, query.end()), "")]);
    };
    let dropped = url.parameters().filter(|(name, _)| is_dropped(name));
    replace_all(
        node,
        dropped.map(|(_, span)| {
            let start = if span < first_kept { span.start() } else { span.start() - 1 };
            (Span::at(start, span.len() + 1), "")
        }),
    )
}
