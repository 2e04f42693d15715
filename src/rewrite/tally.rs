//! What became of the URLs, by reason.

use super::fate::{KEPT_DESPITE_CANONICAL, REPLACED_DESPITE_CANONICAL};
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::source::{clip, count, printable, thousands};

pub type Counts = BTreeMap<&'static str, usize>;

#[derive(Default)]
pub struct Tally {
    pub kept: Reasons,
    pub dropped: Reasons,
    pub replaced: Reasons,
    pub added: Reasons,
    /// The entries for a URL that is in the sitemap already.
    pub repeats: Reasons,
    /// The faults that were repaired, by rule.
    pub repairs: Counts,
    /// The parts of entries that were left out, by rule or reason.
    pub parts_left_out: Counts,
}

/// For each reason, how many URLs it applies to, and the first of them.
#[derive(Default)]
pub struct Reasons(BTreeMap<&'static str, (usize, String)>);

impl Reasons {
    pub(super) fn add(&mut self, reason: &'static str, url: &str) {
        self.0.entry(reason).or_insert_with(|| (0, printable(&clip(url, 200)).into_owned())).0 += 1;
    }

    pub fn total(&self) -> usize {
        self.0.values().map(|(urls, _)| urls).sum()
    }
}

impl Tally {
    /// How many distinct URLs the old sitemaps had.
    pub fn listed(&self) -> usize {
        self.kept.total() + self.dropped.total() + self.replaced.total()
    }

    pub fn written(&self) -> usize {
        self.kept.total() + self.replaced.total() + self.added.total()
    }

    pub fn has_changes(&self) -> bool {
        self.listed() + self.added.total() + self.repeats.total() > self.kept.total()
            || !self.repairs.is_empty()
            || !self.parts_left_out.is_empty()
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (verb, reasons) in [
            ("Kept", &self.kept),
            ("Dropped", &self.dropped),
            ("Merged", &self.repeats),
            ("Replaced", &self.replaced),
            ("Added", &self.added),
        ] {
            lines.extend(
                (reasons.total() > 0).then(|| format!("{verb} {}", count(reasons.total(), "URL"))),
            );
            lines.extend(reasons.0.iter().map(|(reason, (urls, first))| {
                format!(
                    "  {} {reason}{} {first}",
                    thousands(*urls),
                    if *urls > 1 { ", such as" } else { ":" }
                )
            }));
        }
        for (verb, counts) in
            [("Repaired", &self.repairs), ("Left out of the entries", &self.parts_left_out)]
        {
            let parts = counts
                .iter()
                .map(|(what, number)| format!("{} {what}", thousands(*number)))
                .join(", ");
            lines.extend((!parts.is_empty()).then(|| format!("{verb}: {parts}")));
        }
        if self.kept.0.contains_key(KEPT_DESPITE_CANONICAL)
            || self.replaced.0.contains_key(REPLACED_DESPITE_CANONICAL)
        {
            lines.push("No sitemap can mend a canonical that is dead, misspelled or contradicted; `sitemaplint check --pages` names each".into());
        }
        lines
    }
}
