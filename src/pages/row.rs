//! What a release says of one URL, whether a site or a saved list gave it.

use super::Fingerprints;

#[derive(Clone, Copy, Default)]
pub struct Row<'a> {
    pub url: &'a str,
    /// The URL as the list wrote it, which may be a bare path or have a fragment.
    pub written: &'a str,
    pub lastmod: Option<&'a str>,
    /// In a map of redirects, the URL that it should lead to, or a word such as `gone`.
    pub expected: Option<&'a str>,
    /// `None` when the release's pages were not looked at.
    pub state: Option<PageState>,
    /// Why its page is not indexable, or was not checked.
    pub reason: Option<&'a str>,
}

impl<'a> Row<'a> {
    pub fn of(url: &'a str) -> Self {
        Self { url, written: url, ..Self::default() }
    }

    /// Whether this target in a map of redirects means that the URL has no successor.
    pub fn is_retirement(expected: &str) -> bool {
        ["410", "404", "451", "gone"].iter().any(|word| expected.eq_ignore_ascii_case(word))
    }
}

/// What the response for a page showed. A field is `None` where that is not known.
#[derive(Clone, Copy, Default)]
pub struct PageState {
    pub status: Option<u16>,
    pub indexable: Option<bool>,
    pub content: Fingerprints,
}
