//! `--previous`: whether the pages can be held against the last release.

use crate::Error;
use crate::diagnostic::CoverageLog;
use crate::pages::{Audit, PreviousRelease};
use crate::source::{count, thousands};

/// When nine in ten of at least this many pages have changed, the theme has.
const FEWEST_FOR_A_THEME: usize = 5;

/// How many of the pages that were looked at the previous release lists too.
#[derive(Clone, Copy, Default)]
pub struct Overlap {
    shared: usize,
    /// Those that have a fingerprint of one version in both.
    compared: usize,
    /// The other HTML pages.
    uncompared: usize,
}

/// Gives the audit the previous release, unless that would mislead.
pub fn compare<'a>(
    audit: &mut Audit<'a>,
    previous: &'a PreviousRelease,
    coverage: &mut CoverageLog,
) -> Overlap {
    let (mut overlap, mut changed) = (Overlap::default(), 0);
    for page in audit.first_listings.keys().map(|&page| &audit.survey.pages[page]) {
        let (Some(before), Some(record)) = (previous.pages.get(&page.key), &page.record) else {
            continue;
        };
        overlap.shared += 1;
        match before.has_changed(record) {
            Some(has_changed) => {
                overlap.compared += 1;
                changed += usize::from(has_changed);
            }
            None => overlap.uncompared += usize::from(record.html().is_some()),
        }
    }
    previous.notes.iter().for_each(|note| coverage.assume(note.clone()));
    let name = &previous.name;
    if overlap.uncompared > 0 {
        coverage.assume(format!(
            "Did not hold {} against {name}: one of the two releases has no content to compare",
            count(overlap.uncompared, "page")
        ));
    }
    if overlap.compared >= FEWEST_FOR_A_THEME && changed * 10 >= overlap.compared * 9 {
        coverage.assume(format!(
            "Took the theme to have changed, since {} of {} differ from {name}, and so held no \
             date against it",
            thousands(changed),
            count(overlap.compared, "page")
        ));
    } else {
        audit.previous = Some(previous);
    }
    overlap
}

impl Overlap {
    pub fn and(self, other: Self) -> Self {
        Self {
            shared: self.shared + other.shared,
            compared: self.compared + other.compared,
            uncompared: self.uncompared + other.uncompared,
        }
    }

    /// Fails when nothing could be compared. Pages that are broken have findings of their own.
    pub fn require(self, previous: &PreviousRelease) -> Result<(), Error> {
        let cause = match self {
            Self { shared: 0, .. } => "it lists none of this site's pages; is it of another site?",
            Self { compared: 0, uncompared: 1.., .. } => {
                "none of the pages that both list has content in both; if another version of \
                 sitemaplint saved it, save it again with `urls --pages`"
            }
            _ => return Ok(()),
        };
        Err(Error::cannot("compare with", &previous.name, cause))
    }
}
