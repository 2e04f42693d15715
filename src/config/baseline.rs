//! Findings that a team has accepted, keyed by rule and URL so that they survive a rebuild.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Subject, without_credentials};
use crate::source::Source;

const VERSION: u64 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    version: u64,
    /// The inputs that the baseline was made from. Only a run that covers them all may prune it.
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
            ..=VERSION => serde_json::from_str(&text).map(Self::migrated).map_err(broken),
            newer => Err(format!(
                "it has format version {newer}, from a newer sitemaplint; upgrade this one"
            )),
        }
    }

    /// Removes the passwords that version 1 kept in URLs. Its keys for whole files are left alone:
    /// they still match through `Subject::loose_key`.
    fn migrated(mut self) -> Self {
        for subjects in self.accepted.values_mut() {
            let with_credentials: Vec<_> =
                subjects.extract_if(.., |url, _| without_credentials(url) != *url).collect();
            for (url, count) in with_credentials {
                let total = subjects.entry(without_credentials(&url).into_owned()).or_default();
                *total = total.saturating_add(count);
            }
        }
        Self { version: VERSION, ..self }
    }

    pub fn write(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, self)?;
        writeln!(out)
    }

    /// Uses up one acceptance for this finding, if there is one left.
    pub fn take(&mut self, rule: &str, subject: Subject) -> bool {
        let Some(subjects) = self.accepted.get_mut(rule) else { return false };
        let mut take = |key: &str| {
            subjects.get_mut(key).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
        };
        take(&subject.key()) || (matches!(subject, Subject::File(_)) && take(&subject.loose_key()))
    }

    /// Whether the baseline has an entry for this finding, used up or not.
    pub fn has(&self, rule: &str, subject: Subject) -> bool {
        self.accepted.get(rule).is_some_and(|subjects| {
            subjects.contains_key(&*subject.key()) || subjects.contains_key(&*subject.loose_key())
        })
    }

    pub fn accept(&mut self, rule: &str, subject: Subject) {
        *self
            .accepted
            .entry(rule.to_owned())
            .or_default()
            .entry(subject.key().into_owned())
            .or_default() += 1;
    }

    /// Each rule and subject that is not used up, with the number of its findings.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str, usize)> {
        let entries = self.accepted.iter().flat_map(|(rule, subjects)| {
            subjects.iter().map(move |(subject, &count)| (&**rule, &**subject, count))
        });
        entries.filter(|&(.., count)| count > 0)
    }

    /// Drops the entries that are used up, and all entries of each rule that `is_pruned` selects.
    pub fn prune(&mut self, is_pruned: impl Fn(&str) -> bool) {
        self.accepted.retain(|rule, subjects| {
            subjects.retain(|_, left| *left > 0);
            !subjects.is_empty() && !is_pruned(rule)
        });
    }
}
