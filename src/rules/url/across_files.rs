//! The findings of `duplicate-url` that take several files to see.

use crate::rules::prelude::*;
use crate::source::FileId;

pub fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    // A baseline identifies a copied file by its first URL.
    let first_url = || file.document.locs().next().map_or("", Node::text);
    match &fact.kind {
        FactKind::CopyOf(original) => {
            let message = format!(
                "nothing names this file, and {} lists its URLs too",
                quote(original.file.path())
            );
            let help = "delete it: it is probably left from an earlier build or another plugin";
            findings.add(fact.span, message, help).label("a copy").about(first_url());
        }
        FactKind::SiteCopy(folder) => {
            let message =
                format!("{} holds a copy of the site, with a sitemap of its own", quote(folder));
            let help =
                "keep previews and old builds out of what you publish; the copy was not checked";
            findings.add(fact.span, message, help).label("a copy of the site");
        }
        FactKind::SameUrls { original, copies } => {
            let files = match copies - 1 {
                0 => "this file lists".into(),
                more => format!("this file and {} more list", thousands(more)),
            };
            let urls = count(file.document.entry_count(), "URL");
            let message = format!("{files} the same {urls} as {}", quote(original.path()));
            let help = match is_sibling_shard(file, original) {
                true => {
                    "the generator's paging is broken: each shard gets the same page of results, so the site's other pages are probably in no sitemap"
                }
                false => {
                    "give each sitemap its own URLs, such as those of its language, or keep only one of the files"
                }
            };
            findings.add(fact.span, message, help).label("the same URLs").about(first_url());
        }
        FactKind::ListedEarlier(first) => {
            let message = format!("{} is also listed in another sitemap", file.quote(fact.span));
            let help = match is_sibling_shard(file, &first.file) {
                true => {
                    "page the generator's query by a unique order, such as the id: where shards overlap, as many other pages are usually lost"
                }
                false => "list each URL in one sitemap",
            };
            findings
                .add(fact.span, message, help)
                .label("in two files")
                .related("first listed", first.clone());
        }
        _ => {}
    }
}

/// Whether the two paths differ only by a number. The first shard may have no number, and then the
/// other must be numbered 2 or higher.
fn is_sibling_shard(file: &File, other: &FileId) -> bool {
    let series =
        |path: &str| path.replace(|c: char| c.is_ascii_digit() || c == '-' || c == '_', "");
    let number = |path: &str| {
        let name = path.rsplit('/').next().unwrap_or_default();
        name.matches(|c: char| c.is_ascii_digit()).collect::<String>().parse::<u64>().ok()
    };
    let this = file.context.path();
    let other = other.path();
    series(this) == series(other)
        && matches!(
            (number(this), number(other)),
            (Some(_), Some(_)) | (Some(2..), None) | (None, Some(2..))
        )
}
