//! The rows of a list that gave no URL, and why.

use itertools::Itertools;

use crate::diagnostic::{CoverageLog, Gap};
use crate::source::{count, quote};

const MOST_EXAMPLES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Omissions {
    /// Rows that may hold a URL that could not be read. Any such row makes the run incomplete.
    pub unread: Rows,
    /// Rows that name no page, such as totals.
    pub remarks: Rows,
    pub disabled: Rows,
    pub patterns: Rows,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rows {
    pub count: usize,
    examples: Vec<String>,
}

impl Rows {
    pub(super) fn add(&mut self, cell: &str, line: u64) {
        self.count += 1;
        if self.examples.len() < MOST_EXAMPLES {
            self.examples.push(format!("{} in line {line}", quote(cell)));
        }
    }
}

impl Omissions {
    pub fn note(&self, name: &str, coverage: &mut CoverageLog) {
        for (rows, gap, what) in [
            (&self.unread, Gap::Rows, "whose URL could not be read"),
            (&self.patterns, Gap::Skipped, "with a pattern in place of a URL"),
            (&self.disabled, Gap::Skipped, "marked as disabled"),
            (&self.remarks, Gap::Skipped, "with no page"),
        ] {
            if rows.count > 0 {
                let such_as = if rows.count > rows.examples.len() { ", such as" } else { ":" };
                let examples = rows.examples.iter().join(", ");
                coverage.note(
                    gap,
                    name,
                    &format!("{} {what}{such_as} {examples}", count(rows.count, "row")),
                );
            }
        }
    }
}
