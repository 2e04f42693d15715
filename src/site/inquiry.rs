//! Asking a site for URLs that it does not list, as those of its last release.

use super::coverage::CoverageLog;
use super::hosting::Deployment;
use super::observer::Observer;
use super::place::{PlaceKind, Want};
use super::{Input, Job, infer, plan};
use crate::Error;
use crate::model::Survey;
use crate::source::Source;
use crate::value::url::Address;

pub struct Inquiry {
    pub survey: Survey,
    pub address: Address,
    /// What was assumed, and what is wrong with the host's files.
    pub notes: Vec<String>,
}

/// `listed` are some of the site's own URLs, which show its address if nothing else does.
pub fn inquire(
    input: &Input,
    job: &Job,
    listed: &[Address],
    urls: Vec<Address>,
) -> Result<Inquiry, Error> {
    let mut coverage = CoverageLog::default();
    let sites = plan::sites(input, job.settings, &mut coverage).into_iter();
    let site = sites
        .max_by_key(|site| infer::has_pages(&site.mount))
        .filter(|site| site.mount.place.kind() != PlaceKind::Stream);
    let mut mount = site
        .ok_or_else(|| Error::new("`--redirects` needs a folder or a server as the new release"))?
        .mount;
    mount.address = mount.address.take().or_else(|| infer::from_pages(&mount, listed));
    let address = mount
        .address
        .clone()
        .ok_or_else(|| Error::new("the site's address is not known; pass `--base-url`"))?;
    let deployment = Deployment::new(&mount, job.settings.hosting);
    let mut observer = Observer::new(mount.place.kind(), job)?;
    observer.observe(&deployment.mount, urls, Want::Page);
    job.progress.finish();

    let mut notes = coverage.assumptions;
    notes.extend(deployment.assumption);
    for file in &deployment.files {
        let source = Source::decode(&file.bytes);
        let faults = deployment.faults.iter().filter(|(spot, _)| *spot.path == file.name);
        notes.extend(faults.take(20).map(|(spot, problem)| {
            format!(
                "warning: {}:{}: {problem}",
                file.name,
                source.locator().locate(spot.span).0.line
            )
        }));
    }
    Ok(Inquiry { survey: observer.survey, address, notes })
}
