//! Keeping a baseline in step with a site.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Checked, Job};
use crate::config::Baseline;
use crate::rules;

/// How much a run was asked to cover.
pub struct Scope {
    /// Its inputs, as a baseline names them.
    pub inputs: BTreeSet<String>,
    /// The baseline's inputs that no longer exist.
    pub vanished: BTreeSet<String>,
    /// Whether flags keep it from seeing all that an ordinary run would.
    pub is_narrowed: bool,
}

/// What a run shows about the entries of a baseline that it left unused.
pub struct Upkeep<'a> {
    unused: &'a Baseline,
    job: &'a Job<'a>,
    inputs: BTreeSet<String>,
    /// Whether the run saw all that the baseline was made from.
    pub is_full: bool,
    saw_every_page: bool,
}

impl<'a> Upkeep<'a> {
    pub fn new(unused: &'a Baseline, checked: &Checked, scope: Scope, job: &'a Job) -> Self {
        let is_covered = |earlier: &String| {
            let holds = |now: &String| {
                Path::new(earlier).strip_prefix(now).is_ok_and(|rest| !rest.starts_with(".."))
            };
            scope.vanished.contains(earlier) || scope.inputs.iter().any(holds)
        };
        let is_full =
            checked.is_complete && !scope.is_narrowed && unused.inputs.iter().all(is_covered);
        let saw_every_page = job.pages.as_ref().is_some_and(|pages| pages.sample.is_none())
            && checked.report.summary.not_checked.is_empty();
        Self { unused, job, inputs: scope.inputs, is_full, saw_every_page }
    }

    /// The number of entries whose findings no longer occur.
    pub fn stale(&self) -> usize {
        self.unused.count(|rule| self.has_run(rule))
    }

    /// Prunes what is stale, and accepts what the run reported.
    pub fn update(&self, mut stored: Baseline, checked: &Checked) -> Baseline {
        stored.prune(self.unused, |rule| self.has_run(rule));
        checked.report.diagnostics.iter().for_each(|diagnostic| stored.accept(diagnostic));
        stored.inputs.retain(|_| !self.is_full);
        stored.inputs.extend(self.inputs.iter().cloned());
        stored
    }

    fn has_run(&self, name: &str) -> bool {
        let ran = |rule| {
            self.job.settings.judge("").runs(rule)
                && (self.saw_every_page || !rule.looks_at_pages())
        };
        self.is_full && rules::named(name).is_some_and(ran)
    }
}
