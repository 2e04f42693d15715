//! Applies fixes to every sitemap of a run.

use super::crawl::{Visit, walk};
use super::{Input, Job};
use crate::Error;
use crate::diagnostic::Safety;
use crate::lint::{self, Fixed};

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
    mut keep: impl FnMut(&Visit, Fixed) -> Result<(), String>,
) -> Repairs {
    let mut repairs = Repairs::default();
    let local: Vec<_> =
        inputs.iter().filter(|input| !input.place.kind().is_server()).cloned().collect();
    if local.len() < inputs.len() {
        repairs.warnings.push("what is read from a server is never fixed".into());
    }
    let coverage = walk(&local, job, |visit| {
        let path = &visit.file.context.path;
        match lint::fix(visit.file, &job.settings.for_file(path), safety) {
            Ok(Some(fixed)) => {
                let count = if visit.is_twin { 0 } else { fixed.counts.values().sum() };
                match keep(visit, fixed) {
                    Ok(()) => repairs.count += count,
                    Err(cause) => repairs.unwritten.push(Error::cannot("fix", path, cause)),
                }
            }
            Ok(None) => {}
            Err(reason) => repairs.warnings.push(format!("left {path} as it is, because {reason}")),
        }
    });
    Repairs { unread: coverage.errors, ..repairs }
}

impl Visit<'_> {
    /// Puts the fixed file where the original was.
    pub fn overwrite(&self, fixed: Fixed) -> Result<(), String> {
        let bytes = fixed.contents.pack().map_err(|cause| cause.to_string())?;
        self.place.replace(self.url, self.contents.hash(), bytes)
    }
}
