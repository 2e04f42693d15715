//! Pages that were built, could be indexed, and are in no sitemap.

use rayon::prelude::*;

use crate::model::FactKind;
use crate::pages::Survey;
use crate::site::plan::BuiltPages;

pub fn indexable_urls(built: &BuiltPages, survey: &Survey) -> Vec<String> {
    let urls = built.unlisted.par_iter().filter_map(|file| survey.indexable_url_of_file(file));
    urls.map(|url| url.to_string()).collect()
}

pub fn share(built: &BuiltPages, unlisted: &[String]) -> Option<FactKind> {
    Some(FactKind::UnlistedShare {
        example: unlisted.first()?.clone(),
        unlisted: unlisted.len(),
        built: built.listed + unlisted.len(),
    })
}
