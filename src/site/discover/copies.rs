//! Folders that look like a site of their own, and are only a source or a copy of another.

use foldhash::HashSet;

use super::infer;
use crate::fetch::Mount;
use crate::fetch::names::{self, folders_above};
use crate::parse;
use crate::value::url::Address;

/// How the names of preview folders start. A preview's URLs may include its folder.
const PREVIEW_WORDS: [&str; 3] = ["preview", "staging", "pr-"];

/// The folders that repeat a sitemap of a folder above them, with most of its URLs.
pub fn copies<'a>(folder: &Mount, sitemaps: &[&'a str]) -> Vec<&'a str> {
    let known: HashSet<_> = sitemaps.iter().copied().collect();
    let paths_in = |sitemap: &str| -> Vec<String> {
        let urls = infer::sample_of_file(folder, &folder.below(sitemap), parse::sitemap);
        urls.iter().map(|url| url.path().to_owned()).collect()
    };
    let mut copies = Vec::new();
    for &path in sitemaps {
        let (own_folder, name) = names::split(path);
        let mut above = folders_above(path).skip(1);
        let Some(top) = above.find(|top| known.contains(&*format!("{top}{name}"))) else {
            continue;
        };
        if !names::USUAL_NAMES.contains(&name)
            || names::is_build_folder(own_folder)
            || copies.contains(&own_folder)
        {
            continue;
        }
        let subfolder = format!("/{}", &own_folder[top.len()..]);
        let is_preview = PREVIEW_WORDS.iter().any(|word| subfolder.contains(&format!("/{word}")));
        let original = paths_in(&format!("{top}{name}"));
        let own = paths_in(path);
        let is_repeat = |path: &&String| {
            if path.contains(&subfolder) {
                is_preview && original.contains(&path.replacen(&subfolder, "/", 1))
            } else {
                original.contains(path)
            }
        };
        if own.iter().filter(is_repeat).count() * 2 > own.len() {
            log::debug!(
                "{own_folder} is a copy of the site: {path} repeats most URLs of {top}{name}"
            );
            copies.push(own_folder);
        }
    }
    copies
}

/// Whether a folder with a robots.txt is only a part of a site above it, as `de/` is. Its sitemap
/// must list URLs on that site's host, and the folder must not be the best root for those pages.
pub fn is_section(folder: &Mount, inner: &str, sitemaps: &[&str], robots: &[&str]) -> bool {
    let Some(sitemap) = sitemaps.iter().find(|path| names::split(path).0 == inner) else {
        return false;
    };
    let sample = |path: &str| {
        let parse = if names::is_robots(path) { parse::robots::document } else { parse::sitemap };
        infer::sample_of_file(folder, &folder.below(path), parse)
    };
    let is_part_of = |top: &str| {
        let files = sitemaps.iter().chain(robots).filter(|path| names::split(path).0 == top);
        let Some(outer) = files.map(|path| sample(path)).find(|urls| !urls.is_empty()) else {
            return false;
        };
        let own = sample(sitemap);
        let is_shared = |url: &&Address| outer.iter().any(|other| other.origin.is(&url.origin));
        own.iter().filter(is_shared).count() * 2 > own.len()
            && infer::root_of(folder, sitemap, top, None) != Some(inner)
    };
    let is_section = !names::is_build_folder(inner) && folders_above(inner).skip(1).any(is_part_of);
    if is_section {
        log::debug!(
            "{inner} is part of the site above it, despite its robots.txt: its sitemap lists pages of that site"
        );
    }
    is_section
}

/// If `top` is a `public` or `static` folder, the build folder beside it that it was copied into.
pub fn build_of<'a>(top: &str, tops: &[&'a str], files: &[String]) -> Option<&'a str> {
    let (project, name) = names::split(top.trim_end_matches('/'));
    let pages_in = |top: &str| {
        files
            .iter()
            .filter_map(|path| path.strip_prefix(top))
            .filter(|path| names::is_page(path))
            .count()
    };
    let is_build = |other: &&str| {
        other.strip_prefix(project).is_some_and(|rest| {
            names::is_build_folder(rest)
                && (rest.starts_with('.') || rest.matches('/').count() == 1)
        }) && pages_in(other) > pages_in(top)
    };
    if matches!(name, "public" | "static") { tops.iter().copied().find(is_build) } else { None }
}
