//! Pages that were built, could be indexed, and are in no sitemap.

use rayon::prelude::*;

use super::passed_over::PassedOver;
use crate::model::FactKind;
use crate::pages::Survey;
use crate::site::plan::BuiltPages;

pub fn indexable_urls(
    built: &BuiltPages,
    survey: &Survey,
    passed_over: &mut PassedOver,
) -> Vec<String> {
    let urls = built.unlisted.par_iter().filter_map(|file| survey.indexable_url_of_file(file));
    let (optional, urls): (Vec<_>, Vec<_>) = urls
        .partition(|url| survey.pages.id(url.key()).is_some_and(|page| survey.is_optional(page)));
    built.optional.iter().chain(&optional).for_each(|url| passed_over.add(url));
    urls.iter().map(|url| url.to_string()).collect()
}

pub fn share(built: &BuiltPages, unlisted: &[String]) -> Option<FactKind> {
    Some(FactKind::UnlistedShare {
        example: unlisted.first()?.clone(),
        unlisted: unlisted.len(),
        built: built.listed + unlisted.len(),
    })
}
