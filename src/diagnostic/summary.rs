use std::sync::Arc;

use serde::Serialize;

use super::Diagnostic;

/// Everything that one run found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) summary: Summary,
    /// Each sitemap that was checked, with its number of URLs.
    pub(crate) files: Vec<(Arc<str>, usize)>,
    /// How many URLs fall under each of `AGES`.
    pub(crate) ages: [usize; Report::AGES.len()],
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    pub files: usize,
    pub urls: usize,
    pub errors: usize,
    pub warnings: usize,
    pub hints: usize,
    pub fixable: usize,
    pub fixable_unsafely: usize,
    pub fixed: usize,
    /// Findings that the baseline accepts.
    pub suppressed: usize,
    /// Findings in the baseline that no longer occur.
    pub stale: usize,
    pub pages: usize,
    pub inferred_addresses: Vec<String>,
    pub not_checked: Vec<NotChecked>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NotChecked {
    /// A path or a URL.
    pub target: String,
    pub reason: String,
}

impl Report {
    /// Bands of lastmod age, each with the number of days that it stays under.
    pub(crate) const AGES: [(&str, i64); 7] = [
        ("In the future", -1),
        ("Under a week", 7),
        ("Under a month", 31),
        ("Under a year", 366),
        ("Under 3 years", 1096),
        ("Older", i64::MAX),
        ("No valid lastmod", i64::MAX),
    ];

    /// The findings, ordered by path, offset and rule.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.summary.errors > 0
    }

    /// The number of URLs that the sitemaps list.
    pub fn url_count(&self) -> usize {
        self.summary.urls
    }

    /// Each path or URL that was met but not checked, with the reason.
    pub fn not_checked(&self) -> impl Iterator<Item = (&str, &str)> {
        self.summary.not_checked.iter().map(|item| (&*item.target, &*item.reason))
    }

    /// Moves every finding into the count of those that the baseline accepts.
    pub(crate) fn accept_all(&mut self) {
        self.summary.suppressed += self.diagnostics.len();
        self.diagnostics.clear();
        self.close();
    }

    /// Puts the findings in order and counts them.
    pub(crate) fn close(&mut self) {
        fn order(diagnostic: &Diagnostic) -> (&str, u32, &str) {
            (&diagnostic.path, diagnostic.start.offset, diagnostic.rule)
        }
        if !self.diagnostics.is_sorted_by_key(order) {
            self.diagnostics.sort_by(|a, b| order(a).cmp(&order(b)));
        }
        self.files.sort();
        let summary = &mut self.summary;
        summary.files = self.files.len();
        summary.urls = self.files.iter().map(|(_, urls)| urls).sum();
        let mut severities = [0; 3];
        let mut fixes = [0; 2];
        for diagnostic in &self.diagnostics {
            severities[diagnostic.severity as usize] += 1;
            diagnostic.fix.iter().for_each(|fix| fixes[fix.safety as usize] += 1);
        }
        [summary.hints, summary.warnings, summary.errors] = severities;
        [summary.fixable, summary.fixable_unsafely] = fixes;
    }
}
