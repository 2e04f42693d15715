//! The previous release, how each page has changed since, and which date it should thus have.

use foldhash::HashMap;

use super::{Change, Fingerprint, Fingerprints};
use crate::value::date::{DAY, Date, Precision};
use crate::value::url::UrlKey;

#[derive(Default)]
pub struct PreviousRelease {
    /// What the user called it.
    pub name: String,
    pub pages: HashMap<UrlKey, PreviousPage>,
    /// What was assumed and missed while it was read, a line each.
    pub notes: Vec<String>,
    pub has_first_method: bool,
}

#[derive(Clone, Default)]
pub struct PreviousPage {
    /// As it was written, or empty.
    pub lastmod: Box<str>,
    pub content: Option<Fingerprint>,
}

/// The previous release as one site's pages are compared with it.
#[derive(Clone, Copy)]
pub struct Previous<'a> {
    pub release: &'a PreviousRelease,
    pub has_new_theme: bool,
    /// Whether every compared page differs, but too few were compared to blame the theme.
    pub may_have_new_theme: bool,
}

pub struct SincePrevious<'a> {
    pub change: Change,
    /// Its previous `lastmod`, parsed and as written, if that was a valid date.
    pub lastmod: Option<(Date, &'a str)>,
}

/// Which date a page should have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrueDate<'a> {
    /// The one that the generator wrote, if any.
    Generated,
    Previous(&'a str),
    /// The time of the run.
    Now,
    /// No date, since the page had none and has not changed.
    Unknown,
}

impl PreviousRelease {
    pub fn new(name: &str, pages: HashMap<UrlKey, PreviousPage>) -> Self {
        let has_first_method =
            pages.values().filter_map(|page| page.content).any(Fingerprint::is_of_first_method);
        Self { name: name.into(), pages, notes: Vec::new(), has_first_method }
    }
}

impl<'a> Previous<'a> {
    /// `None` unless the page has content in both releases.
    pub fn since(self, url: UrlKey, content: Fingerprints) -> Option<SincePrevious<'a>> {
        let before = self.release.pages.get(&url)?;
        Some(before.since(match content.change_since(before.content)? {
            Change::Changed if self.has_new_theme => Change::Unclear,
            change => change,
        }))
    }
}

impl PreviousPage {
    pub fn since(&self, change: Change) -> SincePrevious<'_> {
        SincePrevious {
            change,
            lastmod: Date::parse(&self.lastmod).ok().map(|date| (date, &*self.lastmod)),
        }
    }
}

impl<'a> SincePrevious<'a> {
    pub const NEW_PAGE: Self = Self { change: Change::Changed, lastmod: None };

    pub fn has_changed(&self) -> bool {
        self.change == Change::Changed
    }

    /// The `lastmod` command and the fixes of `--previous` both go by this.
    pub fn true_date(&self, generated: Option<Date>, now: i64) -> TrueDate<'a> {
        let is_possible = |date: &Date| DAY < date.timestamp && date.timestamp <= now + DAY;
        // A day may have begun in the site's time zone only, and clocks differ a little.
        let is_not_in_future = |date: &Date| {
            date.timestamp <= now + if date.precision > Precision::Day { 3600 } else { 14 * 3600 }
        };
        let generated = generated.filter(is_possible).filter(is_not_in_future);
        let before = self.lastmod.map(|(date, _)| date).filter(is_possible);
        if self.has_changed() {
            let is_believable =
                generated.is_some_and(|date| before.is_none_or(|before| date.is_after(before)));
            return if is_believable { TrueDate::Generated } else { TrueDate::Now };
        }
        match (self.lastmod, generated) {
            (Some((_, written)), _) if before.is_some() || generated.is_none() => {
                TrueDate::Previous(written)
            }
            // A date this recent is probably the time of the build, not of a change.
            (None, Some(date)) if date.latest() + DAY > now => TrueDate::Unknown,
            _ => TrueDate::Generated,
        }
    }
}

#[test]
fn true_dates() {
    let true_date = |change, before: &str, generated: &str| {
        let page = PreviousPage { lastmod: before.into(), content: None };
        let now = Date::parse("2026-03-01T12:00:00Z").unwrap().timestamp;
        format!("{:?}", page.since(change).true_date(Date::parse(generated).ok(), now))
    };
    for (change, before, generated, expected) in [
        (Change::Changed, "2025-01-10", "2026-02-01", "Generated"),
        (Change::Changed, "2025-01-10", "2025-01-10T08:00:00Z", "Now"),
        (Change::Changed, "2025-01-10", "2026-03-01T20:00:00Z", "Now"),
        (Change::Changed, "", "1970-01-01", "Now"),
        (Change::Changed, "", "", "Now"),
        (Change::Unchanged, "2025-01-10", "2026-02-01", "Previous(\"2025-01-10\")"),
        (Change::Unclear, "2025-01-10", "", "Previous(\"2025-01-10\")"),
        (Change::Unchanged, "2030-01-01", "2025-01-10", "Generated"),
        (Change::Unchanged, "", "2025-01-10", "Generated"),
        (Change::Unchanged, "", "2026-03-01", "Unknown"),
    ] {
        assert_eq!(true_date(change, before, generated), expected, "{before} {generated}");
    }
}
