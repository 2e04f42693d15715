//! Whether a search engine could index a page, and if not, why.

use std::fmt;

use super::{Body, PageRecord, Response, Survey};
use crate::model::{FetchError, Fetcher};
use crate::value::url::Address;

#[derive(Clone, Copy)]
pub enum Unindexable<'a> {
    Error(&'a FetchError),
    Redirect,
    Blocked,
    Noindex,
    Canonical,
    Empty,
    Sitemap,
    Soft404,
}

impl Survey {
    /// The first reason why the page cannot be indexed, or `None` when it can.
    pub fn why_unindexable<'a>(
        &self,
        url: &Address,
        record: &'a PageRecord,
    ) -> Option<Unindexable<'a>> {
        let directives = record.directives();
        Some(match &record.response {
            Response::Error(error) => Unindexable::Error(error),
            Response::Redirect(_) => Unindexable::Redirect,
            _ if self.is_blocked(url) => Unindexable::Blocked,
            _ if directives.noindex.is_some() => Unindexable::Noindex,
            _ if !directives.canonicals.is_empty() => Unindexable::Canonical,
            Response::Content(Body::Empty) => Unindexable::Empty,
            Response::Content(Body::Sitemap) => Unindexable::Sitemap,
            _ if self.is_catch_all(record) && !url.is_home_of(self.address.as_ref()) => {
                Unindexable::Soft404
            }
            Response::Content(_) => return None,
        })
    }

    pub fn is_indexable_html(&self, url: &Address, record: &PageRecord) -> bool {
        record.html().is_some() && self.why_unindexable(url, record).is_none()
    }

    /// Whether robots.txt keeps a crawler from this page. It speaks for its own origin alone.
    pub fn is_blocked(&self, url: &Address) -> bool {
        self.address.as_ref().is_some_and(|address| address.origin.is(&url.origin))
            && self
                .robots
                .iter()
                .any(|robots| robots.blocks(&url.normal_tail(), Fetcher::Pages).is_some())
    }
}

impl fmt::Display for Unindexable<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error(error) => &error.cause,
            Self::Redirect => "it redirects",
            Self::Blocked => "robots.txt blocks it",
            Self::Noindex => "it is marked noindex",
            Self::Canonical => "another URL is canonical",
            Self::Empty => "it is empty",
            Self::Sitemap => "it is a sitemap",
            Self::Soft404 => "it answers like a URL that does not exist",
        })
    }
}
