//! Findings that a team has accepted, keyed by rule and URL so that they survive a rebuild.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::source::Source;

const VERSION: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    version: u64,
    /// What was checked to make it. Only a run that covers all of this may prune it.
    pub inputs: BTreeSet<String>,
    /// For each rule and subject, the number of findings.
    accepted: BTreeMap<String, BTreeMap<String, usize>>,
}

impl Default for Baseline {
    fn default() -> Self {
        Self { version: VERSION, inputs: BTreeSet::new(), accepted: BTreeMap::new() }
    }
}

impl Baseline {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        let text = Source::decode(bytes).text;
        let broken = |cause| {
            format!(
                "{cause}; restore it from version control, or delete it and pass \
                 `--update-baseline`"
            )
        };
        match serde_json::from_str::<Header>(&text).map_err(broken)?.version {
            ..=VERSION => serde_json::from_str(&text).map_err(broken),
            newer => Err(format!(
                "it has format version {newer}, from a newer sitemaplint; upgrade this one"
            )),
        }
    }

    pub fn to_bytes(&self) -> serde_json::Result<Vec<u8>> {
        Ok((serde_json::to_string_pretty(self)? + "\n").into_bytes())
    }

    /// Uses up one acceptance for this finding, if there is one left.
    pub fn take(&mut self, rule: &str, subject: &str) -> bool {
        let left = self.accepted.get_mut(rule).and_then(|subjects| subjects.get_mut(subject));
        left.filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    }

    pub fn accept(&mut self, diagnostic: &Diagnostic) {
        let subjects = self.accepted.entry(diagnostic.rule.to_owned()).or_default();
        *subjects.entry(diagnostic.subject().into_owned()).or_default() += 1;
    }

    /// The number of findings of the rules that pass the test.
    pub fn count(&self, is_counted: impl Fn(&str) -> bool) -> usize {
        let rules = self.accepted.iter().filter(|(rule, _)| is_counted(rule));
        rules
            .flat_map(|(_, subjects)| subjects.values())
            .fold(0, |sum, &count| sum.saturating_add(count))
    }

    /// Drops what a run left unused in its copy, for the rules that pass the test.
    pub fn prune(&mut self, unused: &Self, is_pruned: impl Fn(&str) -> bool) {
        self.accepted.retain(|rule, subjects| {
            if let Some(unused) = unused.accepted.get(rule).filter(|_| is_pruned(rule)) {
                subjects.retain(|subject, count| {
                    *count -= unused.get(subject).unwrap_or(&0);
                    *count > 0
                });
            }
            !subjects.is_empty()
        });
    }
}
