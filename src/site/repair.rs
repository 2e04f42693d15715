//! Applies fixes to every sitemap of a run.

use rayon::prelude::*;

use super::analysis::analyse;
use super::audit::{Audited, Overlap, audit};
use super::discover::FoundSite;
use super::discover::discover;
use super::load::{Sitemap, load};
use super::surveyed::survey;
use super::{Input, Job};
use crate::Error;
use crate::diagnostic::CoverageLog;
use crate::diagnostic::Safety;
use crate::lint::{self, Fixed};
use crate::source::Reading;
use crate::survey::Surveyors;

#[derive(Default)]
pub struct Repairs {
    /// The number of fixes.
    pub count: usize,
    /// The files that `keep` failed on.
    pub unwritten: Vec<Error>,
    pub unread: Vec<Error>,
    pub warnings: Vec<String>,
    /// What was assumed and missed. Its errors are in `unread`.
    pub coverage: CoverageLog,
    /// The surveys of the pages, if the fixes needed them.
    pub surveyors: Surveyors,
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
    let sites = &discovery.sites;
    // Only the fixes of dates need a survey of the pages, and those need a previous release.
    let analyses = if job.previous().is_some() { analyse(sites, job) } else { Vec::new() };
    let surveyed: Vec<_> = (sites.iter().zip(&analyses))
        .map(|(site, (analysis, _))| survey(site, analysis, job, &mut repairs.surveyors))
        .collect();
    let audits: Vec<_> = surveyed.iter().map(|surveyed| audit(surveyed, job)).collect();
    if let Err(error) = require_comparable_release(&audits, job) {
        return Repairs { unread: vec![error], ..repairs };
    }
    let mut waves = load(sites, job);
    for wave in &mut waves {
        let fix = |sitemap: &Sitemap| {
            let _reading = Reading::of(sitemap.context.path());
            let audit = audits.get(sitemap.site).and_then(|audited| audited.audit.as_ref());
            lint::fix(&sitemap.file(), audit, job.settings, safety)
        };
        let results: Vec<_> = wave.par_iter().map(fix).collect();
        for (sitemap, result) in wave.iter().zip(results) {
            let path = sitemap.context.path();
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
    waves.finish().into_iter().for_each(|loaded| repairs.coverage.append(loaded.coverage));
    if surveyed.is_empty() {
        repairs
            .coverage
            .inferred_addresses
            .extend(sites.iter().filter_map(FoundSite::inferred_address));
    }
    repairs.unread = discovery.errors();
    repairs.unread.append(&mut repairs.coverage.errors);
    audits.into_iter().for_each(|audited| repairs.coverage.append(audited.coverage));
    for surveyed in surveyed {
        repairs.coverage.append(surveyed.coverage);
        surveyed.surveyor.into_iter().for_each(|surveyor| repairs.surveyors.keep(surveyor));
    }
    repairs
}

/// Fails when the previous release does not fit these sites, so that nothing is written.
fn require_comparable_release(audits: &[Audited], job: &Job) -> Result<(), Error> {
    let overlap = audits.iter().map(|audited| audited.overlap_with_previous).reduce(Overlap::and);
    if let Some((previous, overlap)) = job.previous().zip(overlap) {
        overlap.require(previous)?;
    }
    job.interruption().map_or(Ok(()), Err)
}

impl Sitemap {
    /// Puts the fixed file where the original was.
    pub fn overwrite(&self, fixed: Fixed) -> Result<(), String> {
        let bytes = fixed.contents.pack().map_err(|cause| cause.to_string())?;
        self.place.replace(&self.url, self.parsed.contents().hash(), bytes)
    }
}
