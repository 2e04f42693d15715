//! What a stage could not check, and what it assumed.

use itertools::Itertools;

use super::job::Job;
use crate::Error;
use crate::diagnostic::{Gap, NotChecked};
use crate::model::{Context, Coverage, Document, FaultKind, File, FileFormat};

/// Each stage gives one, and they are appended in order. The verdict, the pruning of a baseline and
/// the lists of URLs all go by it.
#[derive(Clone, Default)]
pub struct CoverageLog {
    pub errors: Vec<Error>,
    pub not_checked: Vec<NotChecked>,
    pub assumptions: Vec<String>,
    /// Sitemaps that were read whole and list nothing, as those of a failed build do.
    empty_sitemaps: Vec<String>,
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
        for assumption in other.assumptions {
            self.assume(assumption);
        }
    }

    pub(super) fn note(&mut self, gap: Gap, target: &str, reason: &str) {
        let (target, reason) = (target.to_owned(), reason.to_owned());
        self.not_checked.push(NotChecked { target, reason, gap });
    }

    pub(super) fn assume(&mut self, assumption: String) {
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }

    /// Notes what of a file could not be read.
    pub(super) fn note_file(&mut self, document: &Document, context: &Context) {
        let is_robots = document.format == FileFormat::Robots;
        match document.coverage() {
            Coverage::Partial(why) | Coverage::Unread(why) => {
                // In a folder, a template is the source of a sitemap rather than a broken one.
                let is_source =
                    !context.is_served && document.has_fault(|kind| *kind == FaultKind::Template);
                let gap = if is_source || is_robots { Gap::Unread } else { Gap::Damaged };
                self.note(gap, &context.path, why);
            }
            Coverage::Whole => {
                let is_empty = !is_robots
                    && document.format != FileFormat::List
                    && document.locs().next().is_none();
                // A news sitemap is empty on a day with no news.
                if is_empty && !File::new(document, context).is_for_news() {
                    self.empty_sitemaps.push(context.path.to_string());
                }
            }
        }
    }

    pub(super) fn note_list(&mut self, list: &Document, context: &Context, job: &Job) {
        let path = &context.path;
        for fault in &list.faults {
            match &fault.kind {
                FaultKind::UnreadableList(cause) => {
                    return self.errors.push(Error::cannot("read", path, cause));
                }
                FaultKind::CellsWithNoUrl(cells) => {
                    self.note(Gap::Cells, path, &format!("it has {cells}"))
                }
                _ => {}
            }
        }
        if job.runs_rules && job.pages.is_none() {
            self.note(
                Gap::Page,
                path,
                "it is a list of URLs, not a sitemap; `--pages` tells what each answers",
            );
        } else if list.locs().next().is_none() {
            self.errors.push(Error::cannot("use", path, "it lists nothing"));
        }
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

    /// Whether a robots.txt is there whose rules are not known.
    pub fn lacks_robots(&self) -> bool {
        self.not_checked.iter().any(|item| {
            item.gap.leaves_incomplete()
                && item.gap != Gap::Page
                && crate::fetch::names::is_robots(&item.target)
        })
    }

    /// The errors, and as errors the empty sitemaps and the gaps that pass the test.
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
