//! `--previous`: whether the pages can be compared with the last release.

use crate::Error;
use crate::diagnostic::CoverageLog;
use crate::pages::{Body, Change, Previous, PreviousRelease, Survey};
use crate::source::{count, thousands};
use crate::value::url::UrlKey;

/// When nine in ten of at least this many pages differ, the theme is taken to have changed.
const FEWEST_FOR_A_THEME: usize = 5;

/// Counts of the checked pages that the previous release also lists.
#[derive(Clone, Copy, Default)]
pub struct Overlap {
    shared: usize,
    /// The shared pages that have fingerprints of the same method in both releases.
    compared: usize,
    /// The other HTML pages.
    uncompared: usize,
}

/// Says whether the theme has changed, and what could not be compared.
pub fn compare<'a>(
    listed: impl Iterator<Item = UrlKey>,
    survey: &Survey,
    release: &'a PreviousRelease,
    coverage: &mut CoverageLog,
) -> (Previous<'a>, Overlap) {
    let mut overlap = Overlap::default();
    let mut changed = 0;
    let mut unclear = 0;
    for (url, before) in listed.filter_map(|url| Some((url, release.pages.get(&url)?))) {
        overlap.shared += 1;
        let change = survey.content(url).change_since(before.content);
        overlap.compared += usize::from(change.is_some());
        match change {
            Some(Change::Changed) => changed += 1,
            Some(Change::Unclear) => unclear += 1,
            Some(Change::Unchanged) => {}
            None => {
                overlap.uncompared += usize::from(matches!(survey.body(url), Some(Body::Html(_))))
            }
        }
    }
    release.notes.iter().for_each(|note| coverage.assume(note.clone()));
    let name = &release.name;
    if overlap.uncompared > 0 {
        let pages = count(overlap.uncompared, "page");
        coverage.assume(format!(
            "Did not compare {pages} with {name}: one of the two has no fingerprint of the content"
        ));
    }
    if unclear > 0 {
        let pages = count(unclear, "page");
        coverage.assume(format!(
            "Took {pages} to be unchanged, since `ignore-content` is not what it was for {name}"
        ));
    }
    let conclusive = overlap.compared - unclear;
    let has_new_theme = conclusive >= FEWEST_FOR_A_THEME && changed * 10 >= conclusive * 9;
    let is_small_part = conclusive < FEWEST_FOR_A_THEME
        && release.pages.len() >= overlap.compared + FEWEST_FOR_A_THEME;
    let may_have_new_theme = is_small_part && changed == conclusive;
    if has_new_theme {
        coverage.assume(format!(
            "Took the theme to have changed, since {} of {} differ from {name}, so each should keep its earlier date",
            thousands(changed),
            count(conclusive, "page")
        ));
    }
    (Previous { release, has_new_theme, may_have_new_theme }, overlap)
}

impl Overlap {
    pub fn and(self, other: Self) -> Self {
        Self {
            shared: self.shared + other.shared,
            compared: self.compared + other.compared,
            uncompared: self.uncompared + other.uncompared,
        }
    }

    pub fn require_same_site(self, previous: &PreviousRelease) -> Result<(), Error> {
        match self.shared {
            0 => Err(Error::cannot(
                "compare with",
                &previous.name,
                "it lists none of this site's pages; is it of another site?",
            )),
            _ => Ok(()),
        }
    }

    /// Fails when nothing could be compared. Pages that are broken have findings of their own.
    pub fn require(self, previous: &PreviousRelease) -> Result<(), Error> {
        if self.compared == 0 && self.uncompared > 0 {
            let cause = "none of the pages that both list has content in both; if another version of \
                         sitemaplint saved it, save it again with `urls --pages`";
            return Err(Error::cannot("compare with", &previous.name, cause));
        }
        self.require_same_site(previous)
    }
}
