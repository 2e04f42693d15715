//! Finding the sites in a folder, and their sitemaps.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rayon::prelude::*;

use super::site::{FoundBy, FoundSite, is_index};
use super::{copies, infer};
use crate::Error;
use crate::config::Settings;
use crate::diagnostic::Gap;
use crate::fetch::Mount;
use crate::fetch::names::{self, ROBOTS, USUAL_NAMES, folders_above};
use crate::source::count;

/// The sitemaps of each site, by the folder at its top. All paths are from the input's folder.
type SitemapsByTop<'a> = BTreeMap<&'a str, Vec<&'a str>>;

pub fn sites_in(folder: &Mount, settings: &Settings) -> Result<Vec<FoundSite>, Error> {
    let inventory = folder.place.files(&folder.root, &|_| true).unwrap_or_default();
    let own_name = folder.place.name(&folder.root);
    if let Some((name, cause)) = inventory.unreadable.iter().find(|(name, _)| *name == own_name) {
        return Err(Error::cannot("read", name, cause));
    }
    let (robots, mut sitemaps): (Vec<_>, Vec<_>) = inventory
        .files
        .iter()
        .map(String::as_str)
        .filter(|path| names::is_robots(path) || names::is_sitemap(path))
        .filter(|path| !settings.excludes(&folder.place.name(&folder.below(path))))
        .partition(|path| names::is_robots(path));

    // When the folder is itself a site, its hidden subfolders are not published.
    if sitemaps.iter().any(|path| !path.contains('/')) {
        sitemaps.retain(|path| !names::is_hidden(path));
    }
    let copies = copies::copies(folder, &sitemaps);
    sitemaps.retain(|path| !copies.iter().any(|copy| path.starts_with(copy)));

    let with_robots = robots.iter().map(|path| names::split(path).0);
    let with_robots: BTreeSet<_> =
        with_robots.filter(|top| !copies::is_section(folder, top, &sitemaps, &robots)).collect();
    let mut by_top = group_by_top(folder, &sitemaps, &with_robots, settings);
    let tops = by_top.keys().copied().collect_vec();
    let build_of = |&top: &_| Some((top, copies::build_of(top, &tops, &inventory.files)?));
    let sources: Vec<(&str, &str)> = tops.iter().filter_map(build_of).collect();
    by_top.retain(|top, _| !sources.iter().any(|(source, _)| source == top));
    // Source folders count here too: stored baselines rely on the prefix that they cause.
    let has_several = tops.len() > 1;
    let mut sites = Vec::new();
    for (top, sitemaps) in by_top {
        let mut site = site_at(folder, top, &sitemaps, with_robots.contains(top), settings);
        site.has_pages =
            inventory.files.iter().filter_map(|path| path.strip_prefix(top)).any(names::is_page);
        site.copies =
            copies.iter().filter_map(|copy| Some(copy.strip_prefix(top)?.into())).collect();
        for (source, _) in sources.iter().filter(|(_, build)| *build == top) {
            let [source, build] = [source, top].map(|path| folder.place.name(&folder.below(path)));
            site.coverage.assume(format!(
                "Took {source} for a source of {build}, and left it out (name it to check it)"
            ));
        }
        if has_several {
            site.prefix = top.into();
        }
        sites.push(site);
    }
    for (name, cause) in inventory.unreadable.iter().filter(|(name, _)| !settings.excludes(name)) {
        sites[0].coverage.note(Gap::Unread, name, &format!("the folder was not searched: {cause}"));
    }
    Ok(sites)
}

/// Groups the sitemaps by site, since a project may hold several. A robots.txt marks the top of a
/// site. Without one, the top is the folder that has the listed pages or an index, or the only
/// folder with sitemaps. There is always at least one group.
fn group_by_top<'a>(
    folder: &Mount,
    sitemaps: &[&'a str],
    with_robots: &BTreeSet<&str>,
    settings: &Settings,
) -> SitemapsByTop<'a> {
    let is_one_folder = sitemaps.iter().map(|path| names::split(path).0).all_equal();
    let likely_tops: BTreeSet<_> = sitemaps
        .par_iter()
        .filter(|path| is_one_folder || is_index(folder, &folder.below(path)))
        .map(|path| names::split(path).0)
        .collect();
    let is_top_of_site =
        with_robots.contains("") || sitemaps.iter().any(|path| !path.contains('/'));
    let address = settings.base_url.as_ref();
    if address.is_some() && is_top_of_site {
        return BTreeMap::from([("", sitemaps.to_vec())]);
    }

    let top_of = |path: &'a str| {
        if let Some(top) = folders_above(path).find(|above| with_robots.contains(above)) {
            return top;
        }
        let by_index = match address {
            None => folders_above(path).rfind(|above| likely_tops.contains(above)),
            Some(_) => None,
        };
        if is_top_of_site {
            return by_index.unwrap_or("");
        }
        let by_name = folders_above(path).find(|above| names::is_build_folder(above));
        let usual = by_index.or(by_name).unwrap_or("");
        infer::root_of(folder, path, usual, address).unwrap_or(usual)
    };
    let mut by_top = SitemapsByTop::new();
    let mut tops_by_folder = BTreeMap::new();
    for &path in sitemaps {
        let top = *tops_by_folder.entry(names::split(path).0).or_insert_with(|| top_of(path));
        by_top.entry(top).or_default().push(path);
    }
    if by_top.is_empty() {
        by_top.insert("", Vec::new());
    }
    by_top
}

fn site_at(
    folder: &Mount,
    top: &str,
    sitemaps: &[&str],
    has_robots: bool,
    settings: &Settings,
) -> FoundSite {
    let found_by = |path: &str| {
        if USUAL_NAMES.contains(&&path[top.len()..]) {
            FoundBy::UsualName
        } else {
            FoundBy::Searched
        }
    };
    let seeds = sitemaps
        .iter()
        .sorted_by_key(|path| (found_by(path) == FoundBy::Searched, path.matches('/').count()))
        .map(|path| (folder.below(path), found_by(path)))
        .collect();
    let mount = Mount { root: folder.below(top), ..folder.clone() };
    let name = folder.place.name(&mount.root);
    log::debug!(
        "{name} is the top of a site: it holds {}, and {} robots.txt",
        count(sitemaps.len(), "sitemap"),
        if has_robots { "a" } else { "no" }
    );
    let robots = has_robots.then(|| mount.below(ROBOTS));
    let mut site = FoundSite {
        needs_all_sitemaps: true,
        ..FoundSite::in_folder(mount, robots, seeds, settings)
    };
    if !top.is_empty() {
        site.coverage
            .assume(format!("Took {name} for the top of a site, going by where its files are (name a folder to choose)"));
    }
    site
}
