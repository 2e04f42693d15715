//! Requests URLs that a site does not list, such as those of its last release.

use super::discover::{discover, infer};

use super::{Input, Job};
use crate::Error;
use crate::fetch::PlaceKind;
use crate::hosting::Deployment;
use crate::pages::Survey;
use crate::source::Source;
use crate::survey::LoadedRobots;
use crate::survey::{Location, Plan, Surveyor, Surveyors};
use crate::value::url::Address;

/// How many faults of one of the host's files are named.
const MOST_FAULTS: usize = 20;

pub struct OldUrlSurvey {
    pub survey: Survey,
    pub address: Address,
    /// What was assumed, and what is wrong with the host's files.
    pub notes: Vec<String>,
}

/// `listed` are some of the site's own URLs, which show its address if nothing else does.
pub fn survey_old_urls(
    input: &Input,
    job: &Job,
    listed: &[Address],
    urls: Vec<Address>,
    surveyors: &mut Surveyors,
) -> Result<OldUrlSurvey, Error> {
    let discovery = discover(std::slice::from_ref(input), job.settings);
    if let Some(error) = discovery.errors().into_iter().next() {
        return Err(error);
    }
    let site = discovery
        .sites
        .into_iter()
        .max_by_key(|site| infer::has_pages(&site.mount))
        .filter(|site| site.mount.place.kind() != PlaceKind::Stream)
        .ok_or_else(|| Error::new("`--redirects` needs a folder or a server as the new release"))?;
    let is_inferred_from_pages = site.mount.address.is_none();
    let address =
        (site.mount.address.clone())
            .or_else(|| infer::from_pages(&site.mount, listed))
            .ok_or_else(|| Error::new("the site's address is not known; pass `--base-url`"))?;
    let location = Location {
        further_origins: site.further_origins,
        ..Location::of(site.mount, address.clone(), job.settings.hosting)
    };
    let mut surveyor = surveyors
        .take(&location)
        .unwrap_or_else(|| Surveyor::new(location, job.reader(), LoadedRobots::NotLookedFor));
    let pages = urls.iter().map(|url| (url.key(), url.as_str())).collect();
    let coverage = surveyor.carry_out(
        Plan {
            pages,
            finds_catch_all: true,
            has_delay: job.settings.delay.is_some(),
            ..Plan::default()
        },
        job.progress,
    );
    let mut notes = Vec::new();
    if is_inferred_from_pages {
        notes.push(format!("Took the site's address to be {address} (--base-url sets it)"));
    }

    notes.extend(coverage.assumptions);
    notes.extend(surveyor.deployments().take(1).flat_map(faults_of_host_files));
    Ok(OldUrlSurvey { survey: surveyor.survey, address, notes })
}

fn faults_of_host_files(deployment: &Deployment) -> Vec<String> {
    let mut notes = Vec::new();
    for file in &deployment.files {
        notes.extend(
            file.error
                .as_ref()
                .map(|cause| format!("warning: cannot read {}: {cause}", file.path())),
        );
        let source = Source::decode(&file.bytes);
        let faults = deployment.faults.iter().filter(|(line, _)| line.file == file.id);
        for (line, problem) in faults.take(MOST_FAULTS) {
            let (start, _) = source.locator().locate(line.span);
            notes.push(format!("warning: {}:{}: {problem}", file.path(), start.line));
        }
    }
    notes
}
