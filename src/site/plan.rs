//! Sorts what the user named into sites, each with the files to start from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::handle::{Handle, display};

use super::place::Place;
use super::{Input, discover, infer};
use crate::Error;
use crate::config::Settings;
use crate::value::url::Address;

/// Files that are compared with each other.
pub struct Site {
    pub place: Place,
    pub address: Option<Address>,
    pub is_address_given: bool,
    pub robots: Option<Handle>,
    /// Whether the site's sitemaps are all wanted, rather than those that the user named.
    pub is_whole: bool,
    pub seeds: Vec<(Handle, Found)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Found {
    /// The user named it.
    Given,
    /// An index or robots.txt names it.
    Named,
    /// It has, or might have, a name that sitemaps usually have.
    UsualName,
    /// It has `sitemap` somewhere in its name.
    Searched,
}

pub fn sites(inputs: &[Input], settings: &Settings, errors: &mut Vec<Error>) -> Vec<Site> {
    let mut sites = Vec::new();
    let mut files: BTreeMap<&Path, Vec<PathBuf>> = BTreeMap::new();
    let is_excluded = |name: &str| settings.force_exclude && settings.excludes(name);
    for input in inputs {
        match input {
            Input::Path(path) if is_excluded(&display(path)) => {}
            Input::Path(path) if path.is_dir() => match discover::sites_in(path, settings) {
                Ok(found) => sites.extend(found),
                Err(error) => errors.push(error),
            },
            Input::Path(path) => {
                files.entry(path.parent().unwrap_or(path)).or_default().push(path.clone())
            }
            Input::Server(url) => sites.push(Site::on_server(url, settings)),
            Input::Bytes { name, .. } if is_excluded(name) => {}
            Input::Bytes { name, bytes } => {
                let seed =
                    (Handle::Memory { name: name.clone(), bytes: bytes.clone() }, Found::Given);
                sites.push(Site::new(Place::Nowhere, settings.base_url.clone(), vec![seed]));
            }
        }
    }
    // A folder sorts before those in it, so an index is met before the children that it leads to.
    for (folder, paths) in files {
        let (robots, sitemaps): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| path.ends_with(discover::ROBOTS));
        let seeds = sitemaps.into_iter().map(|path| (path, Found::Given)).collect();
        sites.push(Site::in_folder(folder, robots.into_iter().next(), seeds, settings));
    }
    sites
}

impl Site {
    fn new(place: Place, given: Option<Address>, seeds: Vec<(Handle, Found)>) -> Self {
        Self {
            place,
            is_address_given: given.is_some(),
            address: given,
            robots: None,
            is_whole: false,
            seeds,
        }
    }

    pub(super) fn in_folder(
        root: &Path,
        robots: Option<PathBuf>,
        seeds: Vec<(PathBuf, Found)>,
        settings: &Settings,
    ) -> Self {
        let folder = Folder::new(root);
        let (indexes, others): (Vec<_>, Vec<_>) =
            seeds.into_iter().partition(|(path, _)| discover::is_index(path));
        let seeds: Vec<_> = indexes
            .iter()
            .cloned()
            .chain(others)
            .map(|(path, found)| (Handle::Disk(path), found))
            .collect();
        let overridden = seeds.first().and_then(|(first, _)| settings.base_url_of(&first.name()));
        let is_in_root = |(first, _): &(Handle, Found)| match first {
            Handle::Disk(path) => folder.names_of(path).len() == 1,
            _ => false,
        };
        let given = overridden
            .filter(|_| seeds.first().is_some_and(is_in_root))
            .or(settings.base_url.as_ref())
            .cloned();
        let infer = || {
            infer::address(
                &folder,
                robots.as_deref(),
                indexes.iter().map(|(path, _)| path.as_path()),
            )
        };
        let (is_address_given, address) = (given.is_some(), given.or_else(infer));
        Self {
            place: Place::Folder(folder),
            address,
            is_address_given,
            robots: robots.map(Handle::Disk),
            is_whole: false,
            seeds,
        }
    }

    fn on_server(url: &Address, settings: &Settings) -> Self {
        let last = url.path().rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
        let is_feed = ["feed", "rss", "atom"]
            .iter()
            .any(|name| url.path().trim_end_matches('/').rsplit('/').next() == Some(name));
        let is_whole =
            !(url.has_query() || is_feed || last.contains('.') || last.contains("sitemap"))
                || last == discover::ROBOTS;
        let root = match url.join("/") {
            _ if last == discover::ROBOTS => url.folder(),
            _ if is_whole => url.clone().into_folder(),
            // A sitemap's own URL does not say where the site starts, unless the address does.
            Some(top) if settings.base_url.as_ref().is_none_or(|base| base.path() == "/") => top,
            _ => settings
                .base_url
                .iter()
                .find_map(|base| url.join(base.path()).filter(|root| url.below(root).is_some()))
                .unwrap_or_else(|| url.folder()),
        };
        let seeds = if is_whole {
            discover::USUAL_NAMES
                .iter()
                .map(|&name| (Handle::Remote(root.child([name])), Found::UsualName))
                .collect()
        } else {
            vec![(Handle::Remote(url.clone()), Found::Given)]
        };
        let address = settings.base_url.clone().unwrap_or_else(|| root.clone());
        let robots = root.join(&format!("/{}", discover::ROBOTS)).map(Handle::Remote);
        let place = Place::server(root, settings.http.clone());
        Self { robots, is_whole, ..Self::new(place, Some(address), seeds) }
    }

    /// Whether its robots.txt will be published at the top of its host, the only place where one counts.
    pub(super) fn has_robots_at_top(&self) -> bool {
        let place_path =
            if let Place::Server { root, .. } = &self.place { root.path() } else { "/" };
        self.address.as_ref().is_none_or(|address| address.path() == place_path)
    }
}
