//! Pages that were built, could be indexed, and are in no sitemap.

use foldhash::HashSet;
use rayon::prelude::*;

use crate::model::{Fact, FactKind, File};
use crate::site::mount::Mount;
use crate::site::place::Want;
use crate::site::{hosting, observer};
use crate::source::Span;
use crate::value::url::{Address, Key};

pub fn pages(files: &Mount, listed: &HashSet<Key>, file: &File) -> Vec<Fact> {
    let Some((inventory, address)) = files.place.files(&files.root).zip(files.address.as_ref())
    else {
        return Vec::new();
    };
    let deployed = hosting::deploy(files);
    let unlisted = |path: &String| {
        let urls = spellings(&address.descend(path));
        let is_listed = |url: &Address| url.static_keys().iter().any(|key| listed.contains(key));
        let is_error_page = path
            .split('/')
            .any(|name| matches!(name.trim_end_matches(".html"), "404" | "500" | "_not-found"));
        if is_error_page || urls.iter().any(is_listed) {
            return None;
        }
        let is_indexable = |url: &&Address| {
            let step = observer::step(&deployed, url, Want::Page, &file.context.policy.engines);
            step.body().is_some() && step.declared.is_none()
        };
        let url = urls.iter().find(is_indexable)?;
        file.blocked(&url.origin, &url.normal_tail())
            .is_none()
            .then(|| FactKind::UnlistedPage(url.to_string()).at(Span::FILE))
    };
    inventory.files.par_iter().filter(|path| is_html(path)).filter_map(unlisted).collect()
}

pub fn is_html(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| {
        ["html", "htm", "xhtml"].iter().any(|html| extension.eq_ignore_ascii_case(html))
    })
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
