//! Finding the sitemaps in a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::folder::Folder;
use super::handle::display;
use super::plan::{Found, Site};
use crate::config::Settings;
use crate::{Error, parse};

pub const ROBOTS: &str = "robots.txt";
pub const USUAL_NAMES: [&str; 6] = [
    "sitemap.xml",
    "sitemap_index.xml",
    "sitemap-index.xml",
    "wp-sitemap.xml",
    "sitemap.xml.gz",
    "sitemap.txt",
];
const ENDINGS: [&str; 4] = [".xml", ".txt", ".xml.gz", ".txt.gz"];
/// Enough to get past a declaration, a stylesheet and a comment.
const PREVIEW_BYTES: u64 = 4096;

/// The sites in a folder. A project's root may hold several: each robots.txt marks the top of one,
/// and failing that, so does an index or the only folder with sitemaps.
pub fn sites_in(top: &Path, settings: &Settings) -> Result<Vec<Site>, Error> {
    top.read_dir().map_err(|cause| Error::cannot("read", display(top), cause))?;
    let folder = Folder::new(top);
    let wanted = folder.walk().filter(|path| path.ends_with(ROBOTS) || has_sitemap_name(path));
    let (robots, sitemaps): (Vec<_>, Vec<_>) = wanted
        .filter(|path| !settings.excludes(&display(path)))
        .partition(|path| path.ends_with(ROBOTS));

    let with_robots: BTreeSet<_> = robots.iter().filter_map(|path| path.parent()).collect();
    let is_one_folder = sitemaps.iter().map(|path| path.parent()).all_equal();
    let leading = sitemaps.iter().filter(|path| is_one_folder || is_index(path));
    let likely_tops: BTreeSet<_> = leading.filter_map(|path| path.parent()).collect();
    let is_top_of_site =
        with_robots.contains(top) || sitemaps.iter().any(|path| path.parent() == Some(top));
    let is_one_site = settings.base_url.is_some() && is_top_of_site;
    let root_of = |path: &Path| -> PathBuf {
        let above = || path.ancestors().filter(|above| above.starts_with(top) && !is_one_site);
        let by_index = || {
            above()
                .filter(|above| settings.base_url.is_none() && likely_tops.contains(above))
                .last()
        };
        above()
            .find(|above| with_robots.contains(above))
            .or_else(by_index)
            .unwrap_or(top)
            .to_owned()
    };

    let mut seeds: BTreeMap<PathBuf, Vec<_>> = BTreeMap::from([(top.to_owned(), Vec::new())]);
    for path in &sitemaps {
        let root = root_of(path);
        let is_usual = USUAL_NAMES.iter().any(|name| *path == root.join(name));
        seeds
            .entry(root)
            .or_default()
            .push((path.clone(), if is_usual { Found::UsualName } else { Found::Searched }));
    }
    // Where other folders hold the sitemaps, the top is only a project's root.
    if seeds.len() > 1 {
        seeds.retain(|_, seeds| !seeds.is_empty());
    }
    let site = |(root, mut seeds): (PathBuf, Vec<(PathBuf, Found)>)| {
        seeds.sort_by_key(|(path, found)| (*found == Found::Searched, path.iter().count()));
        let robots = with_robots.contains(root.as_path()).then(|| root.join(ROBOTS));
        Site { is_whole: true, ..Site::in_folder(&root, robots, seeds, settings) }
    };
    Ok(seeds.into_iter().map(site).collect())
}

fn has_sitemap_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.contains("sitemap") && ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file starts like an index. A pipe is never opened, since it can be read only once.
pub fn is_index(path: &Path) -> bool {
    let mut preview = Vec::new();
    path.is_file()
        && File::open(path)
            .and_then(|file| file.take(PREVIEW_BYTES).read_to_end(&mut preview))
            .is_ok()
        && parse::starts_like_index(&preview)
}

/// Where the search went, for the message that it found nothing.
pub fn looked_in(place: &str, is_folder: bool) -> String {
    let further = if is_folder {
        format!(", and for files named *sitemap* that end in {}", ENDINGS.join(", "))
    } else {
        String::new()
    };
    format!(
        "no sitemap found in {place}\n  looked for `Sitemap:` lines in {ROBOTS}, for {}{further}",
        USUAL_NAMES.join(", ")
    )
}
