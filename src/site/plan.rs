//! Sorts what the user named into sites.

use super::layout::{Found, Site};
use super::mount::Mount;
use super::trail::Trail;
use super::{Input, discover, names};
use crate::config::Settings;
use crate::value::url::Address;

pub fn sites(input: &Input, settings: &Settings, trail: &mut Trail) -> Vec<Site> {
    let mount = Mount { place: input.place.clone(), root: input.root.clone(), address: None };
    let is_kept =
        |url: &&Address| !(settings.force_exclude && settings.excludes(&input.place.name(url)));
    if input.place.kind().is_server() {
        return vec![Site::on_server(mount, input.further_origins.clone(), settings)];
    }
    if input.files.is_empty() {
        return if is_kept(&&input.root) {
            discover::sites_in(&mount, settings, trail)
        } else {
            Vec::new()
        };
    }
    let (robots, sitemaps): (Vec<_>, Vec<_>) =
        input.files.iter().filter(is_kept).cloned().partition(|url| names::is_robots(url.path()));
    let seeds = sitemaps.into_iter().map(|url| (url, Found::Given)).collect();
    vec![Site {
        prefix: input.prefix.clone(),
        ..Site::in_folder(mount, robots.into_iter().next(), seeds, settings)
    }]
}
