use foldhash::HashSet;

use crate::Error;
use crate::diagnostic::NotChecked;

/// What a run could not do, across all its sites.
#[derive(Default)]
pub struct Trail {
    pub errors: Vec<Error>,
    /// Files that the site should have and does not give. To `check` these are findings.
    pub failures: Vec<Error>,
    pub not_checked: Vec<NotChecked>,
    /// Whether a sitemap that is known to exist went unread, so that its URLs are unaccounted for.
    pub is_incomplete: bool,
    /// The files that were dealt with, so that no other site reads them again.
    pub(super) seen: HashSet<String>,
}

impl Trail {
    pub(super) fn fail(&mut self, target: &str, cause: &str) {
        self.failures.push(Error::cannot("read", target, cause));
        self.is_incomplete = true;
    }

    pub(super) fn skip(&mut self, target: &str, reason: &str) {
        self.not_checked.push(NotChecked { target: target.to_owned(), reason: reason.to_owned() });
    }
}
