//! What changed about the URLs that two releases both list.

use serde::Serialize;

use super::pages::Page;
use crate::pages::{PageState, Row};
use crate::value::date::{self, Date};

/// Fewer dates than this may all change honestly.
const FEWEST_DATES: usize = 10;

#[derive(Default)]
pub struct Changes {
    pub pages: Vec<Changed>,
    pub lastmods: Lastmods,
    /// How many pages gave an answer in the old release, and none in the new.
    pub unanswered: usize,
}

#[derive(Serialize)]
pub struct Changed {
    pub url: String,
    pub what: Vec<What>,
    #[serde(skip)]
    pub before: PageState,
    #[serde(skip)]
    pub after: PageState,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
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
    pub(super) fn compare(&mut self, old: &Row, new: &Page) {
        let (before, after) = (old.state.unwrap_or_default(), new.state().unwrap_or_default());
        let has_moved = self.lastmods.compare(old.lastmod.unwrap_or_default(), new);
        let content =
            before.content.zip(after.content).and_then(|(old, new)| old.differs_from(new));
        let aspects = [
            // Where the content is known, it says whether the page changed, and a date does not.
            (What::Lastmod, has_moved && content != Some(false)),
            (What::Content, content == Some(true)),
            (What::Status, differ(before.status, after.status)),
            (What::Indexable, differ(before.indexable, after.indexable)),
        ];
        let what: Vec<_> =
            aspects.into_iter().filter_map(|(what, differs)| differs.then_some(what)).collect();
        if !what.is_empty() {
            self.pages.push(Changed { url: new.url().into(), what, before, after });
        }
        let is_silent = new.state().is_some_and(|state| state.status.is_none());
        self.unanswered += usize::from(before.status.is_some() && is_silent);
    }

    /// Settles what could only be known once the old release was read.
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

impl Changed {
    /// Whether it has begun to fail, or can no longer be indexed.
    pub fn is_broken(&self) -> bool {
        let fails = |state: &PageState| state.status.is_some_and(|status| status >= 400);
        (fails(&self.after) && !fails(&self.before) && self.what.contains(&What::Status))
            || (self.before.indexable, self.after.indexable) == (Some(true), Some(false))
    }
}

impl What {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lastmod => "lastmod",
            Self::Content => "content",
            Self::Status => "status",
            Self::Indexable => "indexable",
        }
    }
}

impl Lastmods {
    /// Gives whether the date moved.
    fn compare(&mut self, old: &str, new: &Page) -> bool {
        let read = |text| Date::parse(text).ok().or_else(|| date::parse_rfc822(text));
        let Some((before, after)) = read(old).zip(read(new.lastmod())) else { return false };
        let has_moved = after.is_after(before) || before.is_after(after);
        self.compared += 1;
        self.changed += usize::from(has_moved);
        if before.is_after(after) {
            self.backwards.push(Backwards {
                url: new.url().into(),
                old: old.into(),
                new: new.lastmod().into(),
            });
        }
        has_moved
    }
}
