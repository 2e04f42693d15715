//! Pages that were built, could be indexed, and are in no sitemap.

use std::path::Path;

use foldhash::HashSet;
use rayon::prelude::*;

use super::read;
use crate::model::{Fact, FactKind, File};
use crate::site::folder::Folder;
use crate::source::Span;
use crate::value::url::{Address, Key};

pub fn pages(folder: &Folder, address: &Address, listed: &HashSet<Key>, file: &File) -> Vec<Fact> {
    let built: Vec<_> = folder
        .walk()
        .filter(|path| path.extension().is_some() && read::is_html(path) && !path.is_symlink())
        .collect();
    let unlisted = |path: &Path| {
        let names = folder.names_of(path);
        let urls = spellings(&address.child(names.iter().map(String::as_str)));
        let is_listed = |url: &Address| url.static_keys().iter().any(|key| listed.contains(key));
        let is_error_page = names
            .iter()
            .any(|name| matches!(name.trim_end_matches(".html"), "404" | "500" | "_not-found"));
        if is_error_page || urls.iter().any(is_listed) {
            return None;
        }
        let head = read::head_of_file(path, &file.context.policy.engines).ok()?;
        let url = urls.iter().find(|url| read::judge(&head, url).is_none())?;
        file.blocked(&url.origin, &url.normal_tail())
            .is_none()
            .then(|| FactKind::UnlistedPage(url.to_string()).at(Span::FILE))
    };
    built.par_iter().filter_map(|path| unlisted(path)).collect()
}

/// Each URL under which a static host serves the file at this one, the likeliest first.
fn spellings(file: &Address) -> Vec<Address> {
    let whole = file.as_str();
    let stem = whole.rsplit_once('.').map_or(whole, |(stem, _)| stem);
    let all = match stem.strip_suffix("/index") {
        Some(bare) => [&format!("{bare}/"), bare, whole].map(str::parse),
        None => [whole, stem, &format!("{stem}/")].map(str::parse),
    };
    all.into_iter().flatten().collect()
}
