//! The first stage: from what the user named to sites, each with the files to start from.

mod copies;
mod folder;
pub mod infer;
mod site;

pub use site::{FoundBy, FoundSite};

use super::Input;
use crate::Error;
use crate::config::Settings;
use crate::fetch::{Mount, Need, names};
use crate::value::url::Address;

/// How many origins are tried when a server redirects a site, as to `https` or `www.`.
const MOST_MOVES: usize = 4;

#[derive(Default)]
pub struct Discovery {
    pub sites: Vec<FoundSite>,
    /// The index of each input that could not be looked into at all, with the reason.
    pub failures: Vec<(usize, Error)>,
}

impl Discovery {
    pub fn errors(&self) -> Vec<Error> {
        self.failures.iter().map(|(_, error)| error.clone()).collect()
    }
}

pub fn discover(inputs: &[Input], settings: &Settings) -> Discovery {
    let mut discovery = Discovery::default();
    for (index, input) in inputs.iter().enumerate() {
        match sites_of(input, settings) {
            Ok(sites) => {
                for site in sites {
                    discovery.sites.push(FoundSite {
                        number: discovery.sites.len(),
                        input: index,
                        ..site
                    });
                }
            }
            Err(error) => discovery.failures.push((index, error)),
        }
    }
    discovery
}

fn sites_of(input: &Input, settings: &Settings) -> Result<Vec<FoundSite>, Error> {
    let mount = Mount { place: input.place.clone(), root: input.root.clone(), address: None };
    let is_excluded =
        |url: &Address| settings.force_exclude && settings.excludes(&input.place.name(url));
    if input.place.kind().is_server() {
        return Ok(vec![on_server(mount, input, settings)]);
    }
    if input.files.is_empty() {
        return if is_excluded(&input.root) {
            Ok(Vec::new())
        } else {
            folder::sites_in(&mount, settings)
        };
    }
    let files = input.files.iter().filter(|url| !is_excluded(url)).cloned();
    let (robots, sitemaps): (Vec<_>, Vec<_>) = files.partition(|url| names::is_robots(url.path()));
    let needs_all_sitemaps = sitemaps.is_empty() && !robots.is_empty() && !input.place.is_partial();
    let seeds = if needs_all_sitemaps {
        // robots.txt alone is the way into its site, as on a server.
        let present = names::USUAL_NAMES.into_iter().filter(|name| mount.has_file(name));
        present.map(|name| (mount.below(name), FoundBy::UsualName)).collect()
    } else {
        sitemaps.into_iter().map(|url| (url, FoundBy::Given)).collect()
    };
    let site = FoundSite::in_folder(mount, robots.into_iter().next(), seeds, settings);
    Ok(vec![FoundSite { needs_all_sitemaps, prefix: input.prefix.clone(), ..site }])
}

/// If robots.txt redirects to an `https`, `www.` or bare alias, the whole site is read from there.
fn on_server(mut mount: Mount, input: &Input, settings: &Settings) -> FoundSite {
    let named = &input.root.origin;
    let mut visited = Vec::new();
    loop {
        let mut site = FoundSite::on_server(mount.clone(), input.further_origins.clone(), settings);
        let others = input.files.iter().filter_map(|url| url.moved_to(&mount.root.origin));
        site.seeds.extend(others.map(|url| (url, FoundBy::Given)));
        let Some(robots) = &site.robots else { return site };
        let response = mount.place.get(robots, Need::Robots);
        let location = match &response {
            Ok(response) if !response.is_success() => response.header("location"),
            _ => None,
        };
        visited.push(robots.origin.clone());
        if let Some(alias) = location.and_then(|location| robots.join(location))
            && alias.origin.may_replace(named)
            && !visited.contains(&alias.origin)
            && visited.len() < MOST_MOVES
            && let Some(root) = input.root.moved_to(&alias.origin)
        {
            mount.root = root;
            continue;
        }
        if visited.len() > 1 {
            site.coverage.assume(format!(
                "Followed {} to {}, which gets no `--header` or `--user`",
                named.text, robots.origin.text
            ));
        }
        return site;
    }
}
