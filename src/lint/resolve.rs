//! The one place that decides what is reported: of the findings that the settings select, those
//! that the baseline does not accept and that yield to no other.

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
    /// For each site, the findings so far that stand for the whole of it.
    site_wide: Vec<Vec<Reported>>,
    /// For each file, the findings that those of its second reading may yield to, by their value.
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
        let mut of_value = VecDeque::new();
        let mut reported = Vec::new();
        std::iter::from_fn(move || {
            while of_value.is_empty() {
                let value = findings.peek()?.value;
                while let Some(found) = findings.next_if(|next| next.value == value) {
                    if !self.is_accepted(&found, file) {
                        of_value.push_back(found);
                    }
                }
                if self.keeps_yielding {
                    continue;
                }
                let alike = earlier[earlier.partition_point(|(other, _)| *other < value)..].iter();
                reported.clear();
                reported
                    .extend(alike.take_while(|(other, _)| *other == value).map(|(_, rule)| *rule));
                drop_yielding(&mut of_value, &mut reported, &mut self.site_wide[site]);
                for &rule in reported.iter().filter(|(name, _)| rules::is_yielded_to_later(name)) {
                    self.earlier.entry(file.context.id.clone()).or_default().push((value, rule));
                }
            }
            of_value.pop_front()
        })
    }

    fn is_accepted(&mut self, found: &Selected, file: &File) -> bool {
        let Some(baseline) = &mut self.baseline else { return false };
        let subject = Subject::new(found.url.as_deref(), &file.context.path_in_site);
        let rule = found.finding.rule;
        let is_accepted = baseline.take(rule.name, subject)
            || found.finding.milder.is_some_and(|milder| baseline.has(milder, subject));
        if is_accepted {
            self.accepted += 1;
            self.accepted_subjects.accept(found.url.as_deref(), file.context.path());
        }
        is_accepted
    }
}

/// Drops the findings about one value that yield to another about it, or to one about the site.
fn drop_yielding(
    of_value: &mut VecDeque<Selected>,
    reported: &mut Vec<Reported>,
    site_wide: &mut Vec<Reported>,
) {
    of_value.retain(|found| {
        let own = (found.finding.rule.name, found.severity);
        // A finding about the whole site also stands for the later ones of its own rule.
        if site_wide.contains(&own) {
            return false;
        }
        if found.finding.is_site_wide {
            site_wide.push(own);
        }
        if !reported.contains(&own) {
            reported.push(own);
        }
        true
    });
    of_value.retain(|found| !site_wide.iter().chain(&*reported).any(|&other| yields(found, other)));
}

fn yields(found: &Selected, (rule, severity): Reported) -> bool {
    severity >= found.severity
        && found.finding.rule.yields_to.iter().any(|other| other.name == rule)
}
