//! The survey: asks for every URL that a rule wants seen, each once, in a folder or on a server.

mod base_path;
mod graph;
mod links;
mod listed;
mod misses;
mod patterns;
mod previous;
mod record;
mod requests;
mod scope;
mod surveyor;
mod unlisted;
mod wanted;
mod whole_site;

pub use previous::Overlap;
pub use requests::Requests;
pub use wanted::Wanted;

use super::analysis::SiteAnalysis;
use super::coverage::CoverageLog;
use super::discover::Site;
use super::job::{CAN_SURVEY, Job};
use crate::Error;
use crate::fetch::{PlaceKind, ProjectFile};
use crate::model::Fact;
use crate::pages::Survey;
use crate::rules::Evidence;
use crate::value::url::Address;
use surveyor::Surveyor;

#[derive(Default)]
pub struct Surveyed {
    /// `None` when the pages were not to be looked at.
    pub survey: Option<Survey>,
    /// Each with the number of the file that it is about.
    pub facts: Vec<(usize, Fact)>,
    pub coverage: CoverageLog,
    /// How many listed pages were looked at.
    pub pages: usize,
    /// Of the evidence that may be cut short, that which was not.
    pub whole_evidence: Vec<Evidence>,
    pub overlap_with_previous: Overlap,
    /// The site's address, when only its pages showed it.
    pub inferred_address: Option<Address>,
    /// The files of the host, which findings may point into.
    pub host_files: Vec<ProjectFile>,
}

/// `loaded` says what the run could not read of its sitemaps.
pub fn survey(site: &Site, analysis: &SiteAnalysis, loaded: &CoverageLog, job: &Job) -> Surveyed {
    let mut surveyed = Surveyed::default();
    if let Some(pages) = &job.pages {
        let surveyor = if CAN_SURVEY {
            Surveyor::new(site, analysis, pages, job)
        } else {
            Err(Error::new("this build cannot check pages"))
        };
        match surveyor {
            Ok(surveyor) => surveyed = surveyor.run(loaded),
            Err(error) => surveyed.coverage.errors.push(error),
        }
    }
    // A server is only asked for pages under `--pages`, since each request costs time.
    let mount = match &job.pages {
        Some(pages) => pages.mount_for(site),
        None if site.mount.place.kind() == PlaceKind::Folder => site.mount.clone(),
        None => return surveyed,
    };
    for (number, wanted) in analysis.wanted.files.iter().enumerate() {
        let fact = wanted.base_path.as_ref().and_then(|suspicion| suspicion.confirm(&mount));
        surveyed.facts.extend(fact.map(|fact| (number, fact)));
    }
    surveyed
}
