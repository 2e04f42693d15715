//! Makes a folder of files respond to requests as its static host would.

mod cloudflare;
mod evidence;
mod files;
mod header_file;
mod netlify;
mod path_behavior;
mod pattern;
mod rule_index;
mod rules;
mod static_host;
mod syntax;
mod unread;
mod vercel;
mod workers;

use std::mem::take;
use std::sync::Arc;

use crate::config::Hosting;
use crate::fetch::{Mount, Need, Place, PlaceKind, ProjectFile, Response};
use crate::model::{FetchError, FetchErrorKind};
use crate::source::{FileSpan, Span};
use crate::value::url::Address;
use evidence::{HostChoice, Project};
use path_behavior::PathBehavior;
use rules::{HostFile, Rules};
use static_host::StaticHost;

/// A mount that responds as the deployed site will, and what we learned from the host's files.
pub struct Deployment {
    pub mount: Mount,
    /// Which host was assumed and why, and which files were not read.
    pub assumptions: Vec<String>,
    /// Each file whose rules are not all known, with the reason.
    pub gaps: Vec<(String, String)>,
    pub files: Vec<ProjectFile>,
    pub faults: Vec<(FileSpan, String)>,
}

struct Hosted {
    files: Mount,
    host: StaticHost,
    /// A second host that the project's files fit equally well.
    alternative: Option<StaticHost>,
}

impl Deployment {
    /// Only a folder with a known address gets a static host. Any other mount is left as it is.
    pub fn new(mount: &Mount, chosen: Option<Hosting>) -> Self {
        let (Some(address), PlaceKind::Folder) = (&mount.address, mount.place.kind()) else {
            return Self {
                mount: mount.clone(),
                assumptions: Vec::new(),
                gaps: Vec::new(),
                files: Vec::new(),
                faults: Vec::new(),
            };
        };
        let mut project = Project::new(mount);
        let HostChoice { hosting, alternative, assumption } =
            evidence::choose_host(chosen, address, &mut project);
        log::debug!("{}", assumption.as_deref().unwrap_or("no file or address shows a static host, so any usual spelling of a page's URL finds it"));
        let (behavior, mut rules) = read(hosting, &mut project);
        let mut faults = take(&mut rules.faults);
        let mut gaps = take(&mut rules.gaps);
        let alternative = alternative.map(|alternative| {
            let (behavior, rules) = read(alternative, &mut project);
            let lines: foldhash::HashSet<_> = rules.faults.iter().map(|(line, _)| line).collect();
            faults.retain(|(line, _)| lines.contains(line));
            StaticHost::new(behavior, rules, mount)
        });
        gaps.dedup();
        let unread = unread::note(&mut project, hosting, &rules.unread);
        let host = StaticHost::new(behavior, rules, mount);
        let place = Arc::new(Hosted { files: mount.clone(), host, alternative });
        Self {
            mount: Mount { place, root: address.clone(), address: Some(address.clone()) },
            assumptions: assumption.into_iter().chain(unread).collect(),
            gaps,
            files: project.into_files(),
            faults,
        }
    }
}

fn read(hosting: Hosting, project: &mut Project) -> (PathBehavior, Rules) {
    let mut behavior = path_behavior::of(hosting);
    let mut rules = Rules::default();
    match hosting {
        Hosting::Netlify => netlify::read(project, &mut behavior, &mut rules),
        Hosting::CloudflarePages => cloudflare::read(project, &mut rules),
        Hosting::Vercel => vercel::read(project, &mut behavior, &mut rules),
        Hosting::GithubPages | Hosting::Static | Hosting::None => {}
    }
    for (file, cause) in project.unreadable() {
        rules.record_gap(HostFile::of(file).at(Span::FILE), cause);
    }
    (behavior, rules)
}

impl Place for Hosted {
    fn kind(&self) -> PlaceKind {
        PlaceKind::Folder
    }

    /// With two possible hosts, a redirect or an error is returned only if both would give it.
    fn get(&self, url: &Address, need: Need) -> Result<Response, FetchError> {
        let response = self.host.respond(&self.files, url, need)?;
        let Some(alternative) = &self.alternative else { return Ok(response) };
        let other = alternative.respond(&self.files, url, need)?;
        if response.header("location") == other.header("location")
            && response.is_success() == other.is_success()
        {
            let is_permanent = |response: &Response| matches!(response.status, 301 | 308);
            let is_status_doubtful = is_permanent(&response) != is_permanent(&other);
            let headers = shared_headers(&response, &other);
            return Ok(Response { is_status_doubtful, headers, ..response });
        }
        // The hosts disagree, so fall back to the files alone, with no host's rules.
        let mut plain =
            StaticHost::new(path_behavior::of(Hosting::None), Rules::default(), &self.files)
                .respond(&self.files, url, need)?;
        if plain.is_success() || (response.rule.is_none() && other.rule.is_none()) {
            let shared = shared_headers(&response, &other).into_iter();
            plain
                .headers
                .extend(shared.filter(|(name, _)| rules::CRAWLER_HEADERS.contains(&&**name)));
            return Ok(Response { robots_rule: response.robots_rule, ..plain });
        }
        Err(FetchErrorKind::Unknown
            .because("Netlify and Cloudflare Pages answer it differently; pass `--hosting`"))
    }

    fn name(&self, url: &Address) -> String {
        url.to_string()
    }
}

/// The headers that both responses have, and the `Content-Type` of the first.
fn shared_headers(response: &Response, other: &Response) -> Vec<(String, String)> {
    let is_shared =
        |header: &&(String, String)| header.0 == "content-type" || other.headers.contains(header);
    response.headers.iter().filter(is_shared).cloned().collect()
}
