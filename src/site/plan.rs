//! Sorts what the user named into sites.

use super::coverage::CoverageLog;
use super::layout::{FoundBy, Site};
use super::mount::Mount;
use super::place::Want;
use super::{Input, discover, names};
use crate::config::Settings;
use crate::model::limits;
use crate::value::url::Address;

pub fn sites(input: &Input, settings: &Settings, coverage: &mut CoverageLog) -> Vec<Site> {
    let mount = Mount { place: input.place.clone(), root: input.root.clone(), address: None };
    let is_kept =
        |url: &&Address| !(settings.force_exclude && settings.excludes(&input.place.name(url)));
    if input.place.kind().is_server() {
        return vec![on_server(mount, input, settings, coverage)];
    }
    if input.files.is_empty() {
        return if is_kept(&&input.root) {
            discover::sites_in(&mount, settings, coverage)
        } else {
            Vec::new()
        };
    }
    let (robots, sitemaps): (Vec<_>, Vec<_>) =
        input.files.iter().filter(is_kept).cloned().partition(|url| names::is_robots(url.path()));
    let seeds = sitemaps.into_iter().map(|url| (url, FoundBy::Given)).collect();
    vec![Site {
        prefix: input.prefix.clone(),
        ..Site::in_folder(mount, robots.into_iter().next(), seeds, settings)
    }]
}

/// A server that sends robots.txt on to its `https`, `www.` or bare twin has the whole site there.
fn on_server(
    mut mount: Mount,
    input: &Input,
    settings: &Settings,
    coverage: &mut CoverageLog,
) -> Site {
    let (named, mut visited) = (&input.root.origin, Vec::new());
    loop {
        let site = Site::on_server(mount.clone(), input.further_origins.clone(), settings);
        let Some(robots) = &site.robots else { return site };
        let answer = mount.place.get(robots, Want::File(limits::ROBOTS_BYTES));
        let location = answer
            .as_ref()
            .ok()
            .filter(|answer| !answer.is_success())
            .and_then(|answer| robots.join(answer.header("location")?));
        visited.push(robots.origin.clone());
        let twin = location.filter(|url| {
            url.origin.may_replace(named) && !visited.contains(&url.origin) && visited.len() < 4
        });
        match twin.and_then(|twin| input.root.moved_to(&twin.origin)) {
            Some(root) => mount.root = root,
            None => {
                coverage.assume((visited.len() > 1).then(|| {
                    format!(
                        "Followed {} to {}, which gets no `--header` or `--user`",
                        named.text, robots.origin.text
                    )
                }));
                return Site { robots_answer: Some(answer), ..site };
            }
        }
    }
}
