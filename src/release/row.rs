//! What a release says of one URL, whether a site or a saved list gave it.

use crate::model::Fingerprint;

#[derive(Clone, Copy, Default)]
pub struct Row<'a> {
    pub url: &'a str,
    pub lastmod: Option<&'a str>,
    /// `None` when the release's pages were not looked at.
    pub state: Option<PageState>,
}

/// What a page answered. A field is `None` where that is not known.
#[derive(Clone, Copy, Default)]
pub struct PageState {
    pub status: Option<u16>,
    pub indexable: Option<bool>,
    pub content: Option<Fingerprint>,
}
