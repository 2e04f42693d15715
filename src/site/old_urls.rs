//! Asking a site for URLs that it does not list, as those of its last release.

use super::discover::{discover, infer};
use super::survey::Requests;
use super::{Input, Job};
use crate::Error;
use crate::fetch::{PlaceKind, Want};
use crate::hosting::Deployment;
use crate::pages::Survey;
use crate::source::Source;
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
) -> Result<OldUrlSurvey, Error> {
    let discovery = discover(std::slice::from_ref(input), job.settings);
    if let Some(error) = discovery.errors.into_iter().next() {
        return Err(error);
    }
    let site = discovery
        .sites
        .into_iter()
        .max_by_key(|site| infer::has_pages(&site.mount))
        .filter(|site| site.mount.place.kind() != PlaceKind::Stream)
        .ok_or_else(|| Error::new("`--redirects` needs a folder or a server as the new release"))?;
    let mut mount = site.mount;
    mount.address = mount.address.take().or_else(|| infer::from_pages(&mount, listed));
    let address = mount
        .address
        .clone()
        .ok_or_else(|| Error::new("the site's address is not known; pass `--base-url`"))?;
    let deployment = Deployment::new(&mount, job.settings.hosting);
    let mut requests = Requests::new(mount.place.kind(), job)?;
    requests.ask(&deployment.mount, urls, Want::PAGE);
    job.progress.finish();

    let mut notes = site.coverage.assumptions;
    notes.extend(deployment.assumptions);
    for file in &deployment.files {
        notes.extend(
            file.error.as_ref().map(|cause| format!("warning: cannot read {}: {cause}", file.name)),
        );
        let source = Source::decode(&file.bytes);
        let faults = deployment.faults.iter().filter(|(line, _)| *line.path == file.name);
        for (line, problem) in faults.take(MOST_FAULTS) {
            let (start, _) = source.locator().locate(line.span);
            notes.push(format!("warning: {}:{}: {problem}", file.name, start.line));
        }
    }
    Ok(OldUrlSurvey { survey: requests.survey, address, notes })
}
