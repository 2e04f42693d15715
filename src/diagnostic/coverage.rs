//! What a stage could not check, and what it assumed.

use itertools::Itertools;
use serde::Serialize;

use crate::Error;

/// Each stage returns a log, and the logs are appended in order. The result decides whether a run
/// is complete, whether a baseline may be pruned, and whether a list of URLs can be trusted.
#[derive(Clone, Default)]
pub struct CoverageLog {
    pub errors: Vec<Error>,
    pub not_checked: Vec<NotChecked>,
    pub inferred_addresses: Vec<String>,
    pub assumptions: Vec<String>,
    /// Sitemaps that were read to the end and list nothing, as after a failed build.
    empty_sitemaps: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NotChecked {
    /// A path or a URL.
    pub target: String,
    pub reason: String,
    #[serde(skip)]
    pub gap: Gap,
}

/// What it means for a run that something was not checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// A sitemap that is missing, refused, corrupt or cut off.
    Damaged,
    /// A sitemap, or a file that may name sitemaps, that was out of reach or is not finished yet.
    Unread,
    /// A listed page.
    Page,
    /// robots.txt or a host's file, whose rules may apply to any listed URL.
    Rules,
    /// Links that `--crawl` was to follow.
    Links,
    /// Rows of a list whose URL could not be read.
    Rows,
    /// A sitemap that the user left out.
    Excluded,
    /// Something that does not affect the result, such as a guessed URL that the server refused.
    Skipped,
}

impl Gap {
    pub fn hides_urls(self) -> bool {
        matches!(self, Self::Damaged | Self::Unread)
    }

    pub fn leaves_incomplete(self) -> bool {
        self.hides_urls() || matches!(self, Self::Page | Self::Rules | Self::Links | Self::Rows)
    }
}

impl From<Vec<Error>> for CoverageLog {
    fn from(errors: Vec<Error>) -> Self {
        Self { errors, ..Self::default() }
    }
}

impl CoverageLog {
    pub fn append(&mut self, mut other: Self) {
        self.errors.append(&mut other.errors);
        self.not_checked.append(&mut other.not_checked);
        self.empty_sitemaps.append(&mut other.empty_sitemaps);
        self.inferred_addresses.append(&mut other.inferred_addresses);
        for assumption in other.assumptions {
            self.assume(assumption);
        }
    }

    pub fn note(&mut self, gap: Gap, target: &str, reason: &str) {
        let target = target.to_owned();
        let reason = reason.to_owned();
        self.not_checked.push(NotChecked { target, reason, gap });
    }

    pub fn assume(&mut self, assumption: String) {
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }

    pub fn note_empty_sitemap(&mut self, path: &str) {
        self.empty_sitemaps.push(path.to_owned());
    }

    /// The error for a run that looked at no page, if there were pages to look at.
    pub fn no_page_seen(&self) -> Option<Error> {
        let gap = self.not_checked.iter().find(|item| item.gap == Gap::Page)?;
        Some(Error::new(format!(
            "not one listed page could be looked at\n  {}: {}",
            gap.target, gap.reason
        )))
    }

    pub fn count(&self, is_counted: impl Fn(Gap) -> bool) -> usize {
        self.not_checked.iter().filter(|item| is_counted(item.gap)).count()
    }

    /// Whether no sitemap was left out or went unread, so that every listed URL is known.
    pub fn has_every_url(&self) -> bool {
        self.count(|gap| gap.hides_urls() || gap == Gap::Excluded) == 0
    }

    /// Removes the gaps that hide URLs, and returns them as errors along with the other errors.
    pub fn take_errors(&mut self) -> Vec<Error> {
        let errors = self.as_errors(Gap::hides_urls);
        self.not_checked.retain(|item| !item.gap.hides_urls());
        errors
    }

    /// The logged errors, plus an error for each empty sitemap and each fatal gap.
    pub fn as_errors(&self, is_fatal: impl Fn(Gap) -> bool) -> Vec<Error> {
        let gaps = self
            .not_checked
            .iter()
            .filter(|item| is_fatal(item.gap))
            .map(|item| Error::cannot("read", &item.target, &item.reason));
        let empty =
            self.empty_sitemaps.iter().map(|path| Error::cannot("use", path, "it lists nothing"));
        self.errors.iter().cloned().chain(gaps).chain(empty).unique_by(Error::to_string).collect()
    }
}
