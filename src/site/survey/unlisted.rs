//! Pages that were built, could be indexed, and are in no sitemap. Archives are left out on purpose.

use rayon::prelude::*;

use super::listed::ListedPages;
use super::requests::Requests;
use crate::fetch::{Mount, Want, names};
use crate::model::FactKind;
use crate::value::url::{Address, is_archive};

pub struct UnlistedPages {
    pub urls: Vec<String>,
    /// How many of the built pages are listed.
    listed: usize,
}

impl UnlistedPages {
    /// `files` is the folder, and `deployed` the same as its host serves it.
    pub fn find(
        files: &Mount,
        deployed: &Mount,
        requests: &Requests,
        listed: &ListedPages,
        copies: &[String],
    ) -> Option<Self> {
        let (inventory, address) = (files.place.files(&files.root)?, deployed.address.as_ref()?);
        let built = inventory.files.par_iter().filter(|path| {
            names::is_page(path) && !copies.iter().any(|copy| path.starts_with(copy))
        });
        let (listed, others): (Vec<_>, Vec<_>) =
            built.partition(|path| listed.has(&format!("{}{path}", address.path())));
        let survey = &requests.survey;
        let is_indexable = |url: &Address| match survey.records.get(&url.key()) {
            Some(record) => survey.is_indexable_html(url, record),
            None => {
                survey.is_indexable_html(url, &requests.reader.read(deployed, url, Want::PAGE).0)
            }
        };
        let indexable = others
            .par_iter()
            .filter(|path| !is_archive(&format!("/{path}")))
            .filter_map(|path| urls_of(&address.descend(path)).into_iter().find(is_indexable));
        Some(Self { urls: indexable.map(|url| url.to_string()).collect(), listed: listed.len() })
    }

    pub fn share(&self) -> Option<FactKind> {
        let (unlisted, example) = (self.urls.len(), self.urls.first()?.clone());
        Some(FactKind::UnlistedShare { unlisted, built: self.listed + unlisted, example })
    }
}

/// Each URL under which a static host serves the file at this one, the likeliest first.
fn urls_of(file: &Address) -> Vec<Address> {
    let whole = file.path();
    let stem = whole.rsplit_once('.').map_or(whole, |(stem, _)| stem);
    let paths = match stem.strip_suffix("/index") {
        Some(bare) => [&format!("{bare}/"), bare, whole].map(|path| file.with_tail(path)),
        None => [whole, stem, &format!("{stem}/")].map(|path| file.with_tail(path)),
    };
    paths.into()
}
