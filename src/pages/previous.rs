//! The last release, and how each page stands to it.

use foldhash::HashMap;

use super::{Fingerprint, PageRecord};
use crate::value::date::Date;
use crate::value::url::UrlKey;

pub struct PreviousRelease {
    /// What the user called it.
    pub name: String,
    pub pages: HashMap<UrlKey, PreviousPage>,
    /// What was assumed and missed while it was read, a line each.
    pub notes: Vec<String>,
}

pub struct PreviousPage {
    /// As it was written, or empty.
    pub lastmod: Box<str>,
    pub content: Option<Fingerprint>,
}

/// A page that was read in both releases.
pub struct SincePrevious<'a> {
    pub has_changed: bool,
    /// Its previous `lastmod`, if that was a date, and the same as it was written.
    pub lastmod: Option<(Date, &'a str)>,
}

impl PreviousPage {
    /// `None` when that cannot be told.
    pub fn has_changed(&self, record: &PageRecord) -> Option<bool> {
        self.content?.differs_from(record.html()?.content?)
    }
}
