//! Decides which of the selected findings are reported. A finding is dropped if the baseline
//! accepts it, or if it yields to a finding that names the same fault better.

use crate::diagnostic::ListedUrls;
use std::collections::VecDeque;

use foldhash::HashMap;

use super::select::{Selected, Value};
use crate::config::Baseline;
use crate::diagnostic::{Severity, Subject};
use crate::model::File;
use crate::rules;
use crate::source::FileId;

/// A rule that was reported, and how severely.
type Reported = (&'static str, Severity);

#[derive(Default)]
pub struct Resolver<'a> {
    baseline: Option<&'a mut Baseline>,
    keeps_yielding: bool,
    accepted: usize,
    /// Only the URLs and files of the accepted findings are filled in.
    pub accepted_subjects: ListedUrls,
    /// For each site, the site-wide findings that were reported so far.
    site_wide: Vec<Vec<Reported>>,
    /// For each file, what was reported about each value, since a finding of the file's second
    /// reading may yield to it.
    earlier: HashMap<FileId, Vec<(Value, Reported)>>,
}

impl<'a> Resolver<'a> {
    pub fn new(baseline: Option<&'a mut Baseline>, keeps_yielding: bool) -> Self {
        Self { baseline, keeps_yielding, ..Self::default() }
    }

    /// How many findings the baseline has accepted.
    pub fn accepted(&self) -> usize {
        self.accepted
    }

    /// Takes findings in the order of their spans, and gives those that are reported. It holds only
    /// the findings about one value at a time.
    pub fn resolve<'f>(
        &mut self,
        site: usize,
        file: &File,
        findings: impl IntoIterator<Item = Selected<'f>>,
    ) -> impl Iterator<Item = Selected<'f>> {
        if self.site_wide.len() <= site {
            self.site_wide.resize_with(site + 1, Vec::new);
        }
        let mut earlier = self.earlier.remove(&file.context.id).unwrap_or_default();
        earlier.sort_unstable_by_key(|(value, _)| *value);
        let mut findings = findings.into_iter().peekable();
        let mut same_value = VecDeque::new();
        let mut reported = Vec::new();
        std::iter::from_fn(move || {
            while same_value.is_empty() {
                let value = findings.peek()?.value;
                while let Some(found) = findings.next_if(|next| next.value == value) {
                    if !self.is_accepted(&found, file) {
                        same_value.push_back(found);
                    }
                }
                if self.keeps_yielding {
                    continue;
                }
                let from_value =
                    earlier[earlier.partition_point(|(other, _)| *other < value)..].iter();
                reported.clear();
                reported.extend(
                    from_value.take_while(|(other, _)| *other == value).map(|(_, rule)| *rule),
                );
                drop_yielding(&mut same_value, &mut reported, &mut self.site_wide[site]);
                for &rule in reported.iter().filter(|(name, _)| rules::is_yielded_to_later(name)) {
                    self.earlier.entry(file.context.id.clone()).or_default().push((value, rule));
                }
            }
            same_value.pop_front()
        })
    }

    fn is_accepted(&mut self, found: &Selected, file: &File) -> bool {
        let Some(baseline) = &mut self.baseline else { return false };
        let subject = Subject::new(found.url.as_deref(), &file.context.path_in_site);
        let rule = found.finding.rule;
        let is_accepted = baseline.take(rule.name, subject)
            || found
                .finding
                .milder_rule
                .is_some_and(|milder_rule| baseline.has(milder_rule, subject));
        if is_accepted {
            self.accepted += 1;
            self.accepted_subjects.accept(found.url.as_deref(), file.context.path());
        }
        is_accepted
    }
}

/// Drops each finding that yields to another about the same value, or to a site-wide finding.
fn drop_yielding(
    same_value: &mut VecDeque<Selected>,
    reported: &mut Vec<Reported>,
    site_wide: &mut Vec<Reported>,
) {
    same_value.retain(|found| {
        let report = (found.finding.rule.name, found.severity);
        // A site-wide finding replaces all later findings of the same rule and severity.
        if site_wide.contains(&report) {
            return false;
        }
        if found.finding.is_site_wide {
            site_wide.push(report);
        }
        if !reported.contains(&report) {
            reported.push(report);
        }
        true
    });
    same_value
        .retain(|found| !site_wide.iter().chain(&*reported).any(|&other| yields(found, other)));
}

fn yields(found: &Selected, (rule, severity): Reported) -> bool {
    severity >= found.severity
        && found.finding.rule.yields_to.iter().any(|other| other.name == rule)
}
