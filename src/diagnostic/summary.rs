use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;

use super::site_summary::SiteSummary;
use super::{Causes, Diagnostic, Fix, NotChecked, Safety, Severity};
use crate::Error;

/// Everything that one run found.
///
/// ```
/// # use sitemaplint::*;
/// let urls = b"https://www.example.com/\n/about";
/// let report = lint_bytes("sitemap.txt", urls, &Settings::default());
/// assert_eq!((report.url_count(), report.diagnostics().len()), (2, 1));
/// assert!(report.has_errors() && report.is_complete() && report.not_checked().next().is_none());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) summary: Summary,
    /// Why the job could not be done, or not all of it.
    pub(crate) errors: Vec<Error>,
    /// Their counts include the findings that were only counted and are not in `diagnostics`.
    pub(crate) causes: Causes,
    pub(crate) files: Vec<FileRead>,
    pub(crate) sites: Vec<SiteSummary>,
    pub(crate) run_info: RunInfo,
    pub(crate) listed: super::ListedUrls,
    /// How many URLs fall under each of `AGES`.
    pub(crate) ages: [usize; Report::AGES.len()],
}

/// A sitemap that was checked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileRead {
    pub path: Arc<str>,
    pub urls: usize,
    /// URLs or, in an index, sitemaps.
    pub entries: usize,
    pub bytes: usize,
}

/// What was checked, when and how, for a reader who never saw the command.
#[derive(Clone, Debug, Default)]
pub struct RunInfo {
    pub sites: BTreeSet<String>,
    /// Seconds since 1970.
    pub now: i64,
    /// The rules that usually run, and did not.
    pub rules_off: BTreeSet<&'static str>,
    pub is_sampled: bool,
    /// Why the run fails although it has no error.
    pub gate_failure: Option<String>,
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
    /// The run's other assumptions, each as a sentence with its reason.
    pub assumptions: Vec<String>,
    pub not_checked: Vec<NotChecked>,
    /// Whether every sitemap, and every page that was to be checked, was read completely.
    pub complete: bool,
    /// Whether pages could have been checked, but the run was only for sitemaps.
    #[serde(skip)]
    pub has_unchecked_pages: bool,
}

impl Summary {
    pub fn findings(&self) -> usize {
        self.errors + self.warnings + self.hints
    }

    fn absorb(&mut self, mut other: Self) {
        fn counts(all: &mut Summary) -> [&mut usize; 9] {
            [
                &mut all.errors,
                &mut all.warnings,
                &mut all.hints,
                &mut all.fixable,
                &mut all.fixable_unsafely,
                &mut all.fixed,
                &mut all.suppressed,
                &mut all.stale,
                &mut all.pages,
            ]
        }
        counts(self).into_iter().zip(counts(&mut other)).for_each(|(own, other)| *own += *other);
        self.inferred_addresses.append(&mut other.inferred_addresses);
        self.has_unchecked_pages |= other.has_unchecked_pages;
        self.assumptions.append(&mut other.assumptions);
        self.not_checked.append(&mut other.not_checked);
    }

    pub fn count(&mut self, severity: Severity, fix: Option<&Fix>) {
        match severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
            Severity::Hint => self.hints += 1,
        }
        match fix.map(|fix| fix.safety) {
            Some(Safety::Safe) => self.fixable += 1,
            Some(Safety::Unsafe) => self.fixable_unsafely += 1,
            None => {}
        }
    }
}

impl Report {
    /// Bands of lastmod age, each with its exclusive upper limit in days.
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

    /// Whether every sitemap, and every page that was to be checked, was read completely.
    pub fn is_complete(&self) -> bool {
        self.summary.complete
    }

    /// Why the job could not be done, or not all of it. The command would exit with 2.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let report = Site::from_files([("index.html", "Home")]).check(&Settings::default());
    /// assert!(report.failures()[0].to_string().contains("no sitemap"));
    /// ```
    pub fn failures(&self) -> &[Error] {
        &self.errors
    }

    /// Removes the findings that `is_accepted` selects, and counts them as `suppressed`.
    pub(crate) fn accept(&mut self, is_accepted: impl Fn(&Diagnostic) -> bool) {
        let summary = &mut self.summary;
        for found in self.diagnostics.extract_if(.., |found| is_accepted(found)) {
            summary.suppressed += 1;
            self.listed.accept(found.url(), &found.path);
        }
        [
            summary.errors,
            summary.warnings,
            summary.hints,
            summary.fixable,
            summary.fixable_unsafely,
        ] = [0; 5];
        self.sites.iter_mut().for_each(|site| (site.errors, site.warnings) = (0, 0));
        for found in &self.diagnostics {
            summary.count(found.severity, found.fix.as_ref());
            self.sites[found.site as usize].count(found.severity);
        }
        self.causes.close(&mut self.diagnostics);
    }

    /// Merges in the report of other inputs, which had other settings.
    pub(crate) fn absorb(&mut self, mut other: Self) {
        self.causes.absorb(other.causes, &mut other.diagnostics);
        other.diagnostics.iter_mut().for_each(|found| found.site += self.sites.len() as u32);
        self.listed.append(other.listed, self.sites.len());
        self.sites.append(&mut other.sites);
        self.diagnostics.append(&mut other.diagnostics);
        self.files.append(&mut other.files);
        self.errors.append(&mut other.errors);
        self.ages.iter_mut().zip(other.ages).for_each(|(own, other)| *own += other);

        self.run_info.sites.append(&mut other.run_info.sites);
        self.run_info.rules_off.append(&mut other.run_info.rules_off);
        self.run_info.gate_failure =
            self.run_info.gate_failure.take().or(other.run_info.gate_failure);
        self.run_info.is_sampled |= other.run_info.is_sampled;
        self.summary.absorb(other.summary);
        self.close();
    }

    /// Puts the sites in the order of these inputs.
    pub(crate) fn order_sites(&mut self, inputs: &[String]) {
        let positions: HashMap<_, _> =
            inputs.iter().enumerate().rev().map(|(position, input)| (input, position)).collect();
        let mut sites: Vec<_> = self.sites.drain(..).zip(0..).collect();
        sites.sort_by_key(|(site, _)| positions.get(&site.input));
        let new_indexes: HashMap<u32, u32> = sites.iter().map(|(_, old)| *old).zip(0..).collect();
        self.diagnostics.iter_mut().for_each(|found| found.site = new_indexes[&found.site]);
        self.listed
            .files
            .values_mut()
            .for_each(|file| file.site = new_indexes[&(file.site as u32)] as usize);
        self.sites = sites.into_iter().map(|(site, _)| site).collect();
    }

    pub(crate) fn fail(&mut self, errors: impl IntoIterator<Item = Error>) {
        self.errors.extend(errors);
        self.summary.complete &= self.errors.is_empty();
    }

    /// Puts the findings in order, and adds up the files.
    pub(crate) fn close(&mut self) {
        fn order(diagnostic: &Diagnostic) -> (&str, u32, &str) {
            (&diagnostic.path, diagnostic.start.offset, diagnostic.rule)
        }
        if !self.diagnostics.is_sorted_by_key(order) {
            self.diagnostics.sort_by(|a, b| order(a).cmp(&order(b)));
        }
        self.files.sort();
        self.causes.close(&mut self.diagnostics);
        let summary = &mut self.summary;
        summary.complete = self.errors.is_empty()
            && !summary.not_checked.iter().any(|item| item.gap.leaves_incomplete());
        summary.files = self.files.len();
        summary.urls = self.files.iter().map(|file| file.urls).sum();
    }
}
