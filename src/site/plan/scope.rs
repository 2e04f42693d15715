//! Whether the sitemaps that were read are all that the site has.

use crate::fetch::names::{self, USUAL_NAMES};
use crate::model::FileFormat;
use crate::site::analysis::SiteAnalysis;
use crate::site::discover::FoundSite;
use crate::value::url::Address;

/// Whether what was read is meant to list the whole site, rather than being one shard of several.
/// `named` are the sitemaps that robots.txt names.
pub fn is_all_of_the_site(site: &FoundSite, analysis: &SiteAnalysis, named: &[Address]) -> bool {
    let files = &analysis.files;
    // A feed holds only the latest pages, and a list of URLs may hold any selection.
    let is_partial = |format: FileFormat| format.is_feed() || format == FileFormat::List;
    if files.iter().all(|file| is_partial(file.digest.format) || file.digest.pages.is_empty()) {
        return false;
    }
    if site.needs_all_sitemaps {
        return true;
    }
    let was_read = |url: &Address| {
        files.iter().any(|file| match &file.context.location {
            Some(location) => location.path() == url.path() && location.query() == url.query(),
            None => names::split(file.context.path()).1 == names::split(url.path()).1,
        })
    };
    let is_main_sitemap =
        files.iter().any(|file| USUAL_NAMES.contains(&&*file.context.path_in_site));
    let has_all_named = if named.is_empty() { is_main_sitemap } else { named.iter().all(was_read) };
    has_all_named && !site.mount.place.is_partial() && !has_other_sitemaps(site, analysis)
}

/// Whether a folder holds sitemaps besides those that were read.
fn has_other_sitemaps(site: &FoundSite, analysis: &SiteAnalysis) -> bool {
    let Some(sitemaps) = site.mount.place.files(&site.mount.root, &names::is_sitemap) else {
        return false;
    };
    let was_read = |path: &str| {
        let name = site.mount.place.name(&site.mount.below(path));
        analysis
            .files
            .iter()
            .any(|file| file.context.path().trim_end_matches(".gz") == name.trim_end_matches(".gz"))
    };
    !sitemaps.files.iter().all(|path| was_read(path))
}
