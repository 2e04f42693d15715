use crate::rules::prelude::*;
use foldhash::{HashMap, HashMapExt};

pub const RULE: Rule =
    Rule::warning("duplicate-url", &[Check::Sitemap(within_file), Check::Fact(across_files)])
        .fix(Safety::Unsafe)
        .page(include_str!("../../../rules/url/duplicate-url.md"));

fn within_file(file: &File, findings: &mut Findings) {
    let mut first_listings = HashMap::with_capacity(file.document.size_hint());
    for loc in file.document.locs() {
        let Some(key) = loc.key() else { continue };
        // A span takes a fifth of a node's room, which keeps the map in cache.
        let first = *first_listings.entry(key).or_insert(loc.span());
        if first != loc.span()
            && let Some(first) = file.document.node_at(first).and_then(Node::loc)
        {
            findings
                .add(
                    loc.value_span(),
                    format!("{} is listed twice", loc.quoted()),
                    "keep one entry for each URL",
                )
                .related("first listed", file.spot(first.value_span()))
                .fix(Safety::Unsafe, loc.entry().removal());
        }
    }
}

fn across_files(fact: &Fact, file: &File, findings: &mut Findings) {
    if let (FactKind::CopyOf(original), Some(first)) = (&fact.kind, file.document.locs().next()) {
        let message =
            format!("nothing names this file, and {} lists its URLs too", quote(&original.path));
        findings
            .add(
                fact.span,
                message,
                "delete it: it is probably left from an earlier build or another plugin",
            )
            .label("a copy")
            .about(first.text());
    }
    if let FactKind::ListedEarlier(first) = &fact.kind {
        let message = format!("{} is also listed in another sitemap", file.quote(fact.span));
        findings
            .add(fact.span, message, "list each URL in one sitemap")
            .label("in two files")
            .related("first listed", first.clone());
    }
}
