//! Finding the sites in a folder, and their sitemaps.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::coverage::CoverageLog;
use super::infer;
use super::layout::{FoundBy, Site, is_index};
use super::mount::Mount;
use super::names::{self, ROBOTS, USUAL_NAMES, folders_above};
use crate::Error;
use crate::config::Settings;
use crate::diagnostic::Gap;

/// A project's root may hold several sites: each robots.txt marks the top of one, and failing that,
/// so does the folder that has the listed pages, an index, or the only folder with sitemaps.
pub fn sites_in(top: &Mount, settings: &Settings, coverage: &mut CoverageLog) -> Vec<Site> {
    let inventory = top.place.files(&top.root).unwrap_or_default();
    if let Some((name, cause)) =
        inventory.unreadable.iter().find(|(name, _)| *name == top.place.name(&top.root))
    {
        coverage.errors.push(Error::cannot("read", name, cause));
        return Vec::new();
    }
    for (name, cause) in inventory.unreadable.iter().filter(|(name, _)| !settings.excludes(name)) {
        coverage.note(Gap::Unread, name, &format!("the folder cannot be listed: {cause}"));
    }
    let wanted = inventory
        .files
        .iter()
        .map(String::as_str)
        .filter(|path| names::is_robots(path) || names::is_sitemap(path));
    let (robots, sitemaps): (Vec<_>, Vec<_>) = wanted
        .filter(|path| !settings.excludes(&top.place.name(&top.below(path))))
        .partition(|path| names::is_robots(path));

    let with_robots: BTreeSet<_> = robots.iter().map(|path| names::split(path).0).collect();
    let is_one_folder = sitemaps.iter().map(|path| names::split(path).0).all_equal();
    let leading = sitemaps.iter().filter(|path| is_one_folder || is_index(top, &top.below(path)));
    let likely_tops: BTreeSet<_> = leading.map(|path| names::split(path).0).collect();
    let is_top_of_site =
        with_robots.contains("") || sitemaps.iter().any(|path| !path.contains('/'));
    let is_one_site = settings.base_url.is_some() && is_top_of_site;

    let mut seeds: BTreeMap<&str, Vec<_>> = BTreeMap::from([("", Vec::new())]);
    let mut roots_by_folder = BTreeMap::new();
    for path in sitemaps {
        let above = || folders_above(path).filter(|_| !is_one_site);
        let by_index =
            || above().rfind(|above| settings.base_url.is_none() && likely_tops.contains(above));
        let by_name = || {
            above().find(|above| {
                names::BUILD_FOLDERS.contains(&names::split(above.trim_end_matches('/')).1)
            })
        };
        let by_pages = || {
            let usual =
                by_index().or_else(|| by_name().filter(|_| !is_top_of_site)).unwrap_or_default();
            (!is_top_of_site)
                .then(|| infer::root_of(top, path, usual, settings.base_url.as_ref()))
                .flatten()
                .unwrap_or(usual)
        };
        let root = above().find(|above| with_robots.contains(above)).unwrap_or_else(|| {
            *roots_by_folder.entry(names::split(path).0).or_insert_with(by_pages)
        });
        let found = if USUAL_NAMES.contains(&&path[root.len()..]) {
            FoundBy::UsualName
        } else {
            FoundBy::Searched
        };
        seeds.entry(root).or_default().push((path, found));
    }
    // Where other folders hold the sitemaps, the top is only a project's root.
    if seeds.len() > 1 {
        seeds.retain(|_, seeds| !seeds.is_empty());
    }

    let has_several = seeds.len() > 1;
    let site = |(root, mut seeds): (&str, Vec<(&str, FoundBy)>)| {
        seeds.sort_by_key(|(path, found)| (*found == FoundBy::Searched, path.matches('/').count()));
        let mount = Mount { root: top.below(root), ..top.clone() };
        let name = || top.place.name(&mount.root);
        coverage.assume((!root.is_empty()).then(|| {
            format!("Took {} for the top of a site, going by where its files are", name())
        }));
        let robots = with_robots.contains(root).then(|| mount.below(ROBOTS));
        let seeds = seeds.into_iter().map(|(path, found)| (top.below(path), found)).collect();
        Site {
            is_whole: true,
            prefix: if has_several { root.into() } else { String::new() },
            ..Site::in_folder(mount, robots, seeds, settings)
        }
    };
    seeds.into_iter().map(site).collect()
}
