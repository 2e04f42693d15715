//! What requesting a URL showed. Only rules judge these records.

use std::fmt;
use std::sync::Arc;

use super::{Fingerprints, PageId};
use crate::model::FetchError;
use crate::source::FileSpan;
use crate::value::date::Date;
use crate::value::url::{Address, UrlKey};

/// Googlebot follows this many redirects.
pub const MOST_HOPS: usize = 10;

/// What one request showed. One is kept for each URL, so an ordinary page needs no allocation.
#[derive(Clone, Debug)]
pub struct PageRecord {
    pub status: Option<u16>,
    pub response: ResponseKind,
    pub directives: Option<Box<Directives>>,
}

#[derive(Clone, Debug)]
pub enum ResponseKind {
    Content(Body),
    Redirect(Box<Hop>),
    Error(Box<FetchError>),
}

/// What a successful response held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Html(Html),
    Empty,
    Sitemap,
    Picture { width: u32, height: u32 },
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Html {
    pub hash: u64,
    /// The hash without the page's own path, since an error page may repeat the path.
    pub hash_without_path: u64,
    /// A hash of its title and its `main` or body, without its own path. Unlike a fingerprint, it
    /// costs next to nothing.
    pub main_hash: u64,
    pub has_canonical: bool,
    pub role: Option<Role>,
    /// Whether it is the page that the site sends with a 404.
    pub is_error_page: bool,
    /// Whether it is longer than a crawler reads.
    pub is_cut_off: bool,
    /// Whether its `base` is past our limit, so that its relative links were skipped.
    pub has_overlong_base: bool,
}

/// What a page shows itself to be, when that is not content of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A list of other pages.
    Archive,
    /// A later page of a paginated post, or an attachment page.
    PartOfPost,
}

#[derive(Clone, Debug)]
pub struct Hop {
    pub status: u16,
    pub kind: RedirectKind,
    /// `None` when it depends on which host serves the folder.
    pub is_permanent: Option<bool>,
    /// At the site's public address.
    pub location: Address,
    pub sets_cookie: bool,
    /// The line of a host's file that redirects.
    pub rule: Option<FileSpan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RedirectKind {
    Status,
    RefreshHeader,
    RefreshTag,
}

/// What a page declares beyond "index me", and details that few runs need. Most pages have none.
#[derive(Clone, Debug, Default)]
pub struct Directives {
    /// The header or tag that says `noindex`, and the line of a host's file that sets it, if any.
    pub noindex: Option<(&'static str, Option<FileSpan>)>,
    /// The distinct canonical URLs. Empty when the page names no URL but its own.
    pub canonicals: Vec<PageLink>,
    /// Its hreflang links.
    pub alternates: Option<Arc<[PageLink]>>,
    /// The latest date that it states for itself.
    pub own_date: Option<OwnDate>,
    /// Only kept for a table of pages.
    pub title: Option<Box<str>>,
    /// How long the server took to respond. Only kept for a table of pages.
    pub milliseconds: Option<u32>,
    /// Only taken for a table, or for a comparison with another release.
    pub content: Fingerprints,
}

#[derive(Clone, Debug)]
pub struct OwnDate {
    /// Such as `dateModified`.
    pub name: &'static str,
    pub text: Box<str>,
    pub date: Date,
}

/// A canonical or an alternate that a page names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PageLink {
    pub url: Box<str>,
    pub key: UrlKey,
    /// Empty for a canonical.
    pub language: Box<str>,
    pub is_in_header: bool,
}

impl Directives {
    pub fn is_empty(&self) -> bool {
        self.noindex.is_none()
            && self.canonicals.is_empty()
            && self.alternates.is_none()
            && self.own_date.is_none()
            && self.title.is_none()
            && self.milliseconds.is_none()
            && self.content == Fingerprints::default()
    }

    pub fn alternates(&self) -> &[PageLink] {
        self.alternates.as_deref().unwrap_or_default()
    }
}

impl PageLink {
    pub fn new(url: &Address, language: &str, is_in_header: bool) -> Self {
        Self { url: url.as_str().into(), key: url.key(), language: language.into(), is_in_header }
    }

    pub fn address(&self) -> Option<Address> {
        self.url.parse().ok()
    }

    /// Words for a message, since a reader would look for the link in the HTML.
    pub fn source(&self) -> &'static str {
        if self.is_in_header { " in a `Link` header" } else { "" }
    }
}

/// The record of a URL, followed by the records of the URLs that it redirects through.
pub struct Observation<'a> {
    pub page: PageId,
    /// The last page of its redirects that was requested, or else the page itself.
    pub end: PageId,
    pub(super) records: Vec<&'a PageRecord>,
    /// Whether the redirects loop, or are more than a crawler follows.
    pub is_loop: bool,
}

impl fmt::Display for Hop {
    /// How it redirects, as in "301".
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.kind, self.is_permanent) {
            (RedirectKind::Status, None) => formatter.write_str("301 or 302"),
            (RedirectKind::Status, _) => self.status.fmt(formatter),
            (RedirectKind::RefreshHeader, _) => formatter.write_str("`Refresh` header"),
            (RedirectKind::RefreshTag, _) => formatter.write_str("refresh tag"),
        }
    }
}

impl PageRecord {
    pub fn hop(&self) -> Option<&Hop> {
        if let ResponseKind::Redirect(hop) = &self.response { Some(hop) } else { None }
    }

    pub fn error(&self) -> Option<&FetchError> {
        if let ResponseKind::Error(error) = &self.response { Some(error) } else { None }
    }

    pub fn body(&self) -> Option<Body> {
        if let ResponseKind::Content(body) = self.response { Some(body) } else { None }
    }

    pub fn html(&self) -> Option<Html> {
        if let ResponseKind::Content(Body::Html(html)) = self.response { Some(html) } else { None }
    }

    pub fn directives(&self) -> &Directives {
        static NOTHING: Directives = Directives {
            noindex: None,
            canonicals: Vec::new(),
            alternates: None,
            own_date: None,
            title: None,
            milliseconds: None,
            content: Fingerprints { current: None, of_first_method: None },
        };
        self.directives.as_deref().unwrap_or(&NOTHING)
    }

    pub fn retain_alternates(&mut self, keep: impl Fn(&PageLink) -> bool) {
        let Some(directives) = &mut self.directives else { return };
        let kept: Arc<[_]> =
            directives.alternates().iter().filter(|link| keep(link)).cloned().collect();
        directives.alternates = (!kept.is_empty()).then_some(kept);
        self.directives.take_if(|directives| directives.is_empty());
    }
}

impl From<FetchError> for PageRecord {
    fn from(error: FetchError) -> Self {
        Self { status: error.status, response: ResponseKind::Error(error.into()), directives: None }
    }
}

impl<'a> Observation<'a> {
    pub fn first_record(&self) -> &'a PageRecord {
        self.records[0]
    }

    pub fn last(&self) -> &'a PageRecord {
        self.records[self.records.len() - 1]
    }

    pub fn hops(&self) -> impl Iterator<Item = &'a Hop> + '_ {
        self.records.iter().filter_map(|record| record.hop())
    }

    /// Where the redirects end.
    pub fn target(&self) -> Option<&'a Address> {
        self.hops().last().map(|hop| &hop.location)
    }

    /// Each hop in words, as in "301 to /a, then 302 to /b". A hop within an origin shows only its
    /// path.
    pub fn route(&self, from: &str) -> String {
        let mut previous = from;
        let words = self.hops().map(|hop| {
            let whole = hop.location.as_str();
            let origin = &hop.location.origin.text;
            let is_within = std::mem::replace(&mut previous, whole)
                .strip_prefix(origin)
                .is_some_and(|path| path.starts_with('/'));
            format!(
                "{hop} to {}",
                crate::source::quote(if is_within { &whole[origin.len()..] } else { whole })
            )
        });
        words.collect::<Vec<_>>().join(", then ")
    }

    /// What is at the end of the redirects.
    pub fn body(&self) -> Option<Body> {
        self.last().body()
    }
}
