//! What changed about the URLs that two releases both list.

use crate::pages::Change;
use serde::Serialize;

use super::pages::ReleasedPage;
use crate::pages::{PageState, Row};
use crate::value::date::{self, Date};

/// With fewer dates than this, it is not suspicious if all of them change.
const FEWEST_DATES: usize = 10;

#[derive(Default)]
pub struct Changes {
    pub pages: Vec<Changed>,
    pub lastmods: Lastmods,
    /// How many pages responded in the old release, and not in the new.
    pub unanswered: usize,
    /// How many pages could not be compared, because their fingerprints were made by different
    /// methods.
    pub uncompared: usize,
}

#[derive(Serialize)]
pub struct Changed {
    pub url: String,
    pub what: Vec<What>,
    /// Whether it is missing, failing or not indexable now, and was not known to be before.
    pub broken: bool,
    /// Why it is not indexable now.
    pub reason: Option<String>,
    pub before: State,
    pub after: State,
}

#[derive(Serialize)]
pub struct State {
    pub status: Option<u16>,
    pub indexable: Option<bool>,
    lastmod: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
pub enum What {
    Lastmod,
    Content,
    Status,
    Indexable,
}

#[derive(Default, Serialize)]
pub struct Lastmods {
    /// How many URLs have a date in both releases, and how many of those dates differ.
    pub compared: usize,
    pub changed: usize,
    pub changed_everywhere: bool,
    pub backwards: Vec<Backwards>,
}

#[derive(Serialize)]
pub struct Backwards {
    pub url: String,
    pub old: String,
    pub new: String,
}

impl Changes {
    pub(super) fn compare(&mut self, old: &Row, new: &ReleasedPage) {
        let before = old.state.unwrap_or_default();
        let after = new.state().unwrap_or_default();
        let has_date_changed = self.lastmods.compare(old.lastmod.unwrap_or_default(), new);
        let content = after.content.change_since(before.content.current);
        // A page whose old state is unknown counts too, so that one failed run cannot hide a
        // breakage.
        let broken = after.indexable == Some(false) && before.indexable != Some(false);
        let aspects = [
            // A new date is not a change if the content is known to be the same.
            (What::Lastmod, has_date_changed && content != Some(Change::Unchanged)),
            (What::Content, content == Some(Change::Changed)),
            (What::Status, differ(before.status, after.status)),
            (What::Indexable, broken || differ(before.indexable, after.indexable)),
        ];
        let what: Vec<_> =
            aspects.into_iter().filter_map(|(what, differs)| differs.then_some(what)).collect();
        if !what.is_empty() {
            self.pages.push(Changed {
                url: new.url().into(),
                what,
                broken,
                reason: new.reason().map(Into::into),
                before: State::new(before, old.lastmod.unwrap_or_default()),
                after: State::new(after, new.lastmod()),
            });
        }
        self.uncompared += usize::from(
            content.is_none()
                && before.content.current.is_some()
                && after.content.current.is_some(),
        );
        let has_no_response = new.state().is_some_and(|state| state.status.is_none());
        self.unanswered += usize::from(before.status.is_some() && has_no_response);
    }

    /// Sorts and sums up the changes. Call it once the whole old release has been read.
    pub(super) fn close(&mut self) {
        self.pages.sort_unstable_by(|one, other| one.url.cmp(&other.url));
        let lastmods = &mut self.lastmods;
        lastmods.backwards.sort_unstable_by(|one, other| one.url.cmp(&other.url));
        lastmods.changed_everywhere =
            lastmods.compared >= FEWEST_DATES && lastmods.changed * 10 >= lastmods.compared * 9;
    }
}

fn differ<T: PartialEq>(old: Option<T>, new: Option<T>) -> bool {
    old.zip(new).is_some_and(|(old, new)| old != new)
}

impl State {
    fn new(PageState { status, indexable, .. }: PageState, lastmod: &str) -> Self {
        Self { status, indexable, lastmod: (!lastmod.is_empty()).then(|| lastmod.into()) }
    }
}

impl What {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Lastmods {
    /// Counts the two dates, and returns whether they differ.
    fn compare(&mut self, old: &str, new: &ReleasedPage) -> bool {
        let read = |text| Date::parse(text).ok().or_else(|| date::parse_rfc822(text));
        let Some((before, after)) = read(old).zip(read(new.lastmod())) else { return false };
        let has_date_changed = after.is_after(before) || before.is_after(after);
        self.compared += 1;
        self.changed += usize::from(has_date_changed);
        if before.is_after(after) {
            self.backwards.push(Backwards {
                url: new.url().into(),
                old: old.into(),
                new: new.lastmod().into(),
            });
        }
        has_date_changed
    }
}
