//! Applies fixes to every sitemap of a run.

use rayon::prelude::*;

use super::analysis::analyse;
use super::discover::{Site, discover};
use super::load::{Sitemap, load};
use super::survey::{Overlap, survey};
use super::{Input, Job};
use crate::Error;
use crate::diagnostic::Safety;
use crate::lint::{self, Fixed};
use crate::pages::Survey;

#[derive(Default)]
pub struct Repairs {
    /// The number of fixes.
    pub count: usize,
    /// The files that `keep` failed on.
    pub unwritten: Vec<Error>,
    pub unread: Vec<Error>,
    pub warnings: Vec<String>,
}

/// Hands each file that can be fixed to `keep`, with its new contents.
pub fn repair(
    inputs: &[Input],
    job: &Job,
    safety: Safety,
    mut keep: impl FnMut(&Sitemap, Fixed) -> Result<(), String>,
) -> Repairs {
    let mut repairs = Repairs::default();
    let local: Vec<_> =
        inputs.iter().filter(|input| !input.place.kind().is_server()).cloned().collect();
    if local.len() < inputs.len() {
        repairs.warnings.push("what is read from a server is never fixed".into());
    }
    let discovery = discover(&local, job.settings);
    let surveys = match surveys_for_dates(&discovery.sites, job) {
        Ok(surveys) => surveys,
        Err(error) => return Repairs { unread: vec![error], ..repairs },
    };
    let mut waves = load(&discovery.sites, job);
    for wave in &mut waves {
        let fix = |sitemap: &Sitemap| {
            lint::fix(&sitemap.file(), surveys[sitemap.site].as_ref(), job.settings, safety)
        };
        let results: Vec<_> = wave.par_iter().map(fix).collect();
        for (sitemap, result) in wave.iter().zip(results) {
            let path = &sitemap.context.path;
            match result {
                Ok(None) => {}
                Ok(Some(fixed)) => {
                    let count = if sitemap.is_copy { 0 } else { fixed.counts.values().sum() };
                    match keep(sitemap, fixed) {
                        Ok(()) => repairs.count += count,
                        Err(cause) => repairs.unwritten.push(Error::cannot("fix", path, cause)),
                    }
                }
                Err(reason) => {
                    repairs.warnings.push(format!("left {path} as it is, because {reason}"))
                }
            }
        }
    }
    repairs.unread = discovery.errors;
    repairs.unread.extend(waves.finish().into_iter().flat_map(|site| site.coverage.errors));
    repairs
}

/// For each site, what its pages answer, if there is a previous release to take dates from. Fails
/// when that release does not fit, so that nothing is written.
fn surveys_for_dates(sites: &[Site], job: &Job) -> Result<Vec<Option<Survey>>, Error> {
    let (Some(previous), [_, ..]) = (job.previous(), sites) else {
        return Ok(sites.iter().map(|_| None).collect());
    };
    let (analyses, coverage) = analyse(sites, job);
    let (mut surveys, mut overlap) = (Vec::new(), Overlap::default());
    for (site, analysis) in sites.iter().zip(&analyses) {
        let surveyed = survey(site, analysis, &coverage, job);
        overlap = overlap.and(surveyed.overlap_with_previous);
        surveys.push(surveyed.survey);
    }
    overlap.require(previous)?;
    job.interruption().map_or(Ok(surveys), Err)
}

impl Sitemap {
    /// Puts the fixed file where the original was.
    pub fn overwrite(&self, fixed: Fixed) -> Result<(), String> {
        let bytes = fixed.contents.pack().map_err(|cause| cause.to_string())?;
        self.place.replace(&self.url, self.parsed.contents().hash(), bytes)
    }
}
