//! A folder of files, answering as a static host would.

mod evidence;
mod host;
mod lines;
mod netlify;
mod path_behavior;
mod pattern;
mod rules;
mod vercel;
mod workers;

use std::sync::Arc;

use super::mount::Mount;
use super::place::{Answer, Place, PlaceKind, ProjectFile, Want};
use crate::config::Hosting;
use crate::model::{FetchError, FetchErrorKind};
use crate::source::{FileSpan, Span};
use crate::value::url::Address;
use evidence::{HostChoice, Project};
use host::Host;
use pattern::Pattern;
use rules::{Action, Rules, Text};

/// A mount as visitors will meet it, and what was made of the host's files on the way.
pub struct Deployment {
    pub mount: Mount,
    /// Which host was taken, and why.
    pub assumption: Option<String>,
    pub files: Vec<ProjectFile>,
    pub faults: Vec<(FileSpan, String)>,
}

struct Hosted {
    files: Mount,
    host: Host,
    /// The other host that the evidence allows.
    rival: Option<Host>,
}

impl Deployment {
    /// A server is as its visitors meet it already.
    pub fn new(mount: &Mount, chosen: Option<Hosting>) -> Self {
        let (Some(address), PlaceKind::Folder) = (&mount.address, mount.place.kind()) else {
            return Self {
                mount: mount.clone(),
                assumption: None,
                files: Vec::new(),
                faults: Vec::new(),
            };
        };
        let mut project = Project::new(mount);
        let HostChoice { hosting, rival, assumption } =
            evidence::weigh(chosen, address, &mut project);
        let (host, mut faults) = read(hosting, &mut project);
        let rival = rival.map(|rival| {
            let (host, own) = read(rival, &mut project);
            faults.retain(|fault| own.iter().any(|other| other.0 == fault.0));
            host
        });
        let place = Arc::new(Hosted { files: mount.clone(), host, rival });
        Self {
            mount: Mount { place, root: address.clone(), address: Some(address.clone()) },
            assumption,
            files: project.into_files(),
            faults,
        }
    }
}

fn read(hosting: Hosting, project: &mut Project) -> (Host, Vec<(FileSpan, String)>) {
    let mut rules = Rules::default();
    let mut behavior = path_behavior::of(hosting);
    match hosting {
        Hosting::Netlify => netlify::read(project, &mut rules),
        Hosting::CloudflarePages => {
            workers::read(project, &mut rules);
            lines::read(project, &lines::CLOUDFLARE, &mut rules);
        }
        Hosting::Vercel => behavior = vercel::read(project, &mut rules),
        Hosting::GithubPages | Hosting::None => {}
    }
    if let Some(file) = project.unreadable() {
        // A page that is there is taken as it is, but one that is not may have been redirected.
        let line = Text::of(file).at(Span::FILE);
        rules.route(
            Pattern::with_splat("*").into(),
            Action::Unknown("an unread rule"),
            false,
            line,
        );
    }
    let faults = std::mem::take(&mut rules.faults);
    (Host::new(behavior, rules), faults)
}

impl Place for Hosted {
    fn kind(&self) -> PlaceKind {
        PlaceKind::Folder
    }

    /// Of two possible hosts, only what both would do is held against the site.
    fn get(&self, url: &Address, want: Want) -> Result<Answer, FetchError> {
        let answer = self.host.answer(&self.files, url, want)?;
        let Some(rival) = &self.rival else { return Ok(answer) };
        let other = rival.answer(&self.files, url, want)?;
        if answer.header("location") == other.header("location")
            && answer.is_success() == other.is_success()
        {
            let is_permanent = |answer: &Answer| matches!(answer.status, 301 | 308);
            return Ok(Answer {
                is_status_doubtful: is_permanent(&answer) != is_permanent(&other),
                ..answer
            });
        }
        let plain = Host::new(path_behavior::of(Hosting::None), Rules::default()).answer(
            &self.files,
            url,
            want,
        )?;
        if plain.is_success() || (answer.rule.is_none() && other.rule.is_none()) {
            return Ok(plain);
        }
        Err(FetchErrorKind::Unknown
            .because("Netlify and Cloudflare Pages answer it differently; pass `--hosting`"))
    }

    fn name(&self, url: &Address) -> String {
        url.to_string()
    }
}
