//! Whether links may be followed, and whether the sitemaps that were read are all that the site has.

use std::sync::Arc;

use crate::fetch::names::{self, ROBOTS, USUAL_NAMES};
use crate::fetch::{Mount, Want, follow_redirects};
use crate::model::{FetchError, FetchErrorKind, FileFormat, Node, Robots, limits};
use crate::parse::{self, Contents};
use crate::site::analysis::SiteAnalysis;
use crate::site::discover::Site;
use crate::site::job::Job;
use crate::value::url::Address;

/// The robots.txt that stands beside the pages.
#[derive(Default)]
pub struct PagesRobots {
    pub rules: Option<Arc<Robots>>,
    pub sitemaps: Vec<Address>,
}

/// For pages whose robots.txt was not loaded with the sitemaps. Fails when its rules are not known.
pub fn read_robots(pages: &Mount, job: &Job) -> Result<PagesRobots, FetchError> {
    const WANT: Want = Want::Robots;
    // Only the robots.txt at the top of a host counts.
    if pages.address.as_ref().is_none_or(|address| address.path() != "/") {
        return Ok(PagesRobots::default());
    }
    let url = pages.below(ROBOTS);
    let answer = match pages
        .place
        .get(&url, WANT)
        .and_then(|first| follow_redirects(pages, &url, first, WANT))
    {
        Ok(answer) => answer,
        Err(error)
            if error.is_missing()
                || matches!(error.kind, FetchErrorKind::Refused | FetchErrorKind::Loop) =>
        {
            return Ok(PagesRobots::default());
        }
        Err(error) => return Err(error),
    };
    let contents = Contents::unpack_start(answer.body, limits::ROBOTS_BYTES);
    let document = parse::robots::document(&contents);
    let groups = parse::robots::groups(document.text());
    let rules = Robots::new(pages.place.name(&url).into(), &groups, &job.settings.policy.engines);
    Ok(PagesRobots {
        rules: Some(Arc::new(rules)),
        sitemaps: document.locs().filter_map(Node::address).collect(),
    })
}

/// Whether what was read is meant to list the whole site, rather than being one shard of several.
/// `named` are the sitemaps that robots.txt names.
pub fn is_all_of_the_site(site: &Site, analysis: &SiteAnalysis, named: &[Address]) -> bool {
    let files = &analysis.files;
    // A feed holds only the latest pages, and a list whichever its maker chose.
    let is_partial = |format: FileFormat| format.is_feed() || format == FileFormat::List;
    if files.iter().all(|file| is_partial(file.digest.format) || file.digest.pages.is_empty()) {
        return false;
    }
    if site.is_whole {
        return true;
    }
    let was_read = |url: &Address| {
        files.iter().any(|file| match &file.context.location {
            Some(location) => location.path() == url.path() && location.query() == url.query(),
            None => names::split(&file.context.path).1 == names::split(url.path()).1,
        })
    };
    let is_main_sitemap =
        files.iter().any(|file| USUAL_NAMES.contains(&&*file.context.path_in_site));
    let has_all_named = if named.is_empty() { is_main_sitemap } else { named.iter().all(was_read) };
    has_all_named && !site.mount.place.is_partial() && !has_other_sitemaps(site, analysis)
}

/// Whether a folder holds sitemaps besides those that were read.
fn has_other_sitemaps(site: &Site, analysis: &SiteAnalysis) -> bool {
    let Some(inventory) = site.mount.place.files(&site.mount.root) else { return false };
    let was_read = |path: &str| {
        let name = site.mount.place.name(&site.mount.below(path));
        analysis
            .files
            .iter()
            .any(|file| file.context.path.trim_end_matches(".gz") == name.trim_end_matches(".gz"))
    };
    inventory.files.iter().any(|path| names::is_sitemap(path) && !was_read(path))
}
