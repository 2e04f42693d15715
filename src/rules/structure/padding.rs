//! Whitespace around a value: a hint where readers trim it, and a warning in `changefreq`.

use crate::rules::prelude::*;

pub fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.value().is_none_or(|value| value == node.padded_text()) {
        return;
    }
    let (span, help) = match node.kind() {
        Kind::ChangeFreq => (
            node.content_span(),
            "remove the whitespace: unlike other values, `changefreq` is not trimmed",
        ),
        _ => (node.value_span(), "remove the whitespace, for readers that do not trim it"),
    };
    findings
        .add(span, format!("{} has whitespace around it", node.quoted()), help)
        .fix(Safety::Safe, node.trim_edits().unwrap_or_default());
}
