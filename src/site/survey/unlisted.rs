//! Pages that were built, could be indexed, and are in no sitemap.

use rayon::prelude::*;

use super::requests::Requests;
use crate::model::{Body, Context, FactKind, Fetcher};
use crate::site::mount::Mount;
use crate::site::names;
use crate::site::place::Want;
use crate::value::url::Address;

pub fn pages(
    files: &Mount,
    deployed: &Mount,
    requests: &Requests,
    context: &Context,
) -> Vec<FactKind> {
    let Some((inventory, address)) = files.place.files(&files.root).zip(deployed.address.as_ref())
    else {
        return Vec::new();
    };
    let is_listed =
        |url: &Address| url.static_keys().iter().any(|key| requests.survey.listed.contains(key));
    let built = inventory
        .files
        .par_iter()
        .filter(|path| names::is_page(path))
        .map(|path| spellings(&address.descend(path)));
    let others: Vec<_> = built.map(|urls| (!urls.iter().any(is_listed)).then_some(urls)).collect();
    let is_indexable = |url: &&Address| {
        let record = requests.reader.record(deployed, url, Want::PAGE);
        let (directives, is_allowed) = (
            record.directives(),
            context
                .robots
                .as_ref()
                .is_none_or(|robots| robots.blocks(&url.normal_tail(), Fetcher::Pages).is_none()),
        );
        matches!(record.body(), Some(Body::Html(_)))
            && directives.noindex.is_none()
            && directives.canonicals.is_empty()
            && is_allowed
    };
    let unlisted: Vec<_> = others
        .par_iter()
        .flatten()
        .filter_map(|urls| urls.iter().find(is_indexable))
        .map(Address::to_string)
        .collect();
    let built = others.iter().filter(|urls| urls.is_none()).count() + unlisted.len();
    let share = unlisted.first().map(|example| FactKind::UnlistedShare {
        unlisted: unlisted.len(),
        built,
        example: example.clone(),
    });
    share.into_iter().chain(unlisted.into_iter().map(FactKind::UnlistedPage)).collect()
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
