use foldhash::HashSet;

use crate::Error;
use crate::diagnostic::{Gap, NotChecked};
use crate::model::{Coverage, FaultKind, File, FileFormat};

/// What a run did not cover, across all its sites. The verdict, the baseline's upkeep and the lists
/// of URLs all go by this.
#[derive(Default)]
pub struct CoverageLog {
    pub errors: Vec<Error>,
    pub not_checked: Vec<NotChecked>,
    pub assumptions: Vec<String>,
    /// Sitemaps that were read whole and list nothing, as those of a failed build do.
    empty: Vec<String>,
    /// The files that were dealt with, so that no other site reads them again.
    pub(super) seen: HashSet<String>,
}

impl CoverageLog {
    pub(super) fn note(&mut self, gap: Gap, target: &str, reason: &str) {
        self.not_checked.push(NotChecked {
            target: target.to_owned(),
            reason: reason.to_owned(),
            gap,
        });
    }

    pub(super) fn assume(&mut self, assumption: Option<String>) {
        self.assumptions.extend(assumption.filter(|new| !self.assumptions.contains(new)));
    }

    pub(super) fn cover(&mut self, file: &File) {
        let (document, path) = (file.document, &file.context.path);
        let is_source =
            !file.context.is_served && document.has_fault(|kind| *kind == FaultKind::Template);
        match document.coverage() {
            Coverage::Partial(why) | Coverage::Unread(why)
                if is_source || document.format == FileFormat::Robots =>
            {
                self.note(Gap::Unread, path, why)
            }
            Coverage::Partial(why) | Coverage::Unread(why) => self.note(Gap::Damaged, path, why),
            Coverage::Whole if document.format == FileFormat::Robots || file.is_for_news() => {}
            Coverage::Whole => {
                self.empty.extend(document.locs().next().is_none().then(|| path.to_string()))
            }
        }
    }

    /// The error for a run that looked at no page, if there were pages to look at.
    pub(super) fn no_page_seen(&self) -> Option<Error> {
        let gap = self.not_checked.iter().find(|item| item.gap == Gap::Page)?;
        Some(Error::new(format!(
            "not one listed page could be looked at\n  {}: {}",
            gap.target, gap.reason
        )))
    }

    pub fn count(&self, is_counted: impl Fn(Gap) -> bool) -> usize {
        self.not_checked.iter().filter(|item| is_counted(item.gap)).count()
    }

    /// The errors, and as errors the empty sitemaps and the gaps that pass the test.
    pub fn objections(&self, is_fatal: impl Fn(Gap) -> bool) -> Vec<Error> {
        let gaps = self
            .not_checked
            .iter()
            .filter(|item| is_fatal(item.gap))
            .map(|item| Error::cannot("read", &item.target, &item.reason));
        let empty = self.empty.iter().map(|path| Error::cannot("use", path, "it lists nothing"));
        let all = self.errors.iter().cloned().chain(gaps).chain(empty);
        itertools::Itertools::unique_by(all, Error::to_string).collect()
    }
}
