//! Keeping a baseline in step with a site.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Checked, Job};
use crate::Error;
use crate::config::Baseline;
use crate::diagnostic::{Diagnostic, Gap};
use crate::rules::{self, Evidence, Rule};

/// How much a run was meant to cover.
pub struct Scope {
    /// Its inputs, as a baseline names them.
    pub inputs: BTreeSet<String>,
    /// The baseline's inputs that no longer exist.
    pub vanished: BTreeSet<String>,
    /// Whether flags keep it from seeing all that an ordinary run would.
    pub is_narrowed: bool,
}

/// What a run may conclude about the entries of a baseline that it did not use.
pub struct BaselineRun<'a> {
    jobs: &'a [Job<'a>],
    inputs: BTreeSet<String>,
    /// Whether the run saw all that the baseline was made from.
    is_full: bool,
    saw_every_page: bool,
    partial_evidence: Vec<Evidence>,
}

pub struct Update {
    /// Each is a rule's name and the URL or file that its finding is about.
    pub added: Vec<(String, String)>,
    /// `None` when the run was not a full one.
    pub pruned: Option<Vec<(String, String)>>,
}

impl<'a> BaselineRun<'a> {
    pub fn new(baseline: &Baseline, checked: &Checked, scope: Scope, jobs: &'a [Job]) -> Self {
        let is_covered = |earlier: &String| {
            let holds = |now: &String| {
                Path::new(earlier).strip_prefix(now).is_ok_and(|rest| !rest.starts_with(".."))
            };
            scope.vanished.contains(earlier) || scope.inputs.iter().any(holds)
        };
        let report = &checked.report;
        let has = |is_sought: fn(Gap) -> bool| {
            report.summary.not_checked.iter().any(|item| is_sought(item.gap))
        };
        let read_all = report.errors.is_empty()
            && !has(|gap| gap.hides_urls() || matches!(gap, Gap::Excluded | Gap::Rules));
        let is_full = read_all && !scope.is_narrowed && baseline.inputs.iter().all(is_covered);
        let saw_every_page =
            jobs.iter().all(|job| job.pages.as_ref().is_some_and(|pages| pages.sample.is_none()))
                && !has(|gap| gap == Gap::Page);
        Self {
            jobs,
            inputs: scope.inputs,
            is_full,
            saw_every_page,
            partial_evidence: checked.partial_evidence.clone(),
        }
    }

    /// The number of unused entries whose findings no longer occur.
    pub fn stale(&self, unused: &Baseline) -> usize {
        let stale = unused.entries().filter(|(rule, ..)| self.has_run(rule));
        stale.fold(0, |sum, (.., count)| sum.saturating_add(count))
    }

    /// Accepts what the run reported, and prunes what is stale. It refuses a failed build, since
    /// the baseline would then hide later failed builds.
    pub fn update(self, baseline: &mut Baseline, checked: &Checked) -> Result<Update, Error> {
        if let Some(damage) = checked.damage.first() {
            return Err(Error::new(format!("the baseline is left as it is: {damage}")));
        }
        let findings = || checked.report.diagnostics.iter().filter(|found| is_acceptable(found));
        let new = findings().filter(|found| !baseline.take(found.rule, found.subject()));
        let added = new.map(|found| (found.rule.into(), found.subject().key().into())).collect();
        let stale = baseline.entries().filter(|(rule, ..)| self.has_run(rule));
        let pruned = self
            .is_full
            .then(|| stale.map(|(rule, subject, _)| (rule.into(), subject.into())).collect());
        baseline.prune(|name| {
            self.has_run(name) || rules::named(name).is_some_and(|rule| !rule.is_acceptable)
        });
        findings().for_each(|found| baseline.accept(found.rule, found.subject()));
        baseline.inputs.retain(|_| !self.is_full);
        baseline.inputs.extend(self.inputs);
        Ok(Update { added, pruned })
    }

    fn has_run(&self, name: &str) -> bool {
        let ran = |rule: &Rule| {
            !rule.needs.iter().any(|evidence| self.partial_evidence.contains(evidence))
                && self.jobs.iter().all(|job| job.settings.ever_runs(rule))
                && (self.saw_every_page || !rules::needs_pages(rule))
        };
        self.is_full && rules::named(name).is_some_and(ran)
    }
}

pub fn is_acceptable(found: &Diagnostic) -> bool {
    rules::named(found.rule).is_some_and(|rule| rule.is_acceptable)
}
