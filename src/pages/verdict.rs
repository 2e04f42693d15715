//! Whether a search engine could index a page, and if not, why. Every command goes by this.

use super::Fingerprints;
use super::{Body, PageId, ResponseKind, Survey};
use crate::model::FetchError;
use crate::value::url::Address;
use crate::value::url::UrlKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict<'a> {
    Indexable,
    Excluded(Exclusion),
    /// `Survey::observation` tells where the redirects end.
    Redirect,
    Missing(&'a FetchError),
    Failing(&'a FetchError),
    /// The page could not be checked, for this reason.
    Unknown(&'a str),
}

/// Why a page that is there would not be indexed. Of several reasons, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Exclusion {
    Soft404,
    Blocked,
    Noindex,
    NonCanonical,
    Empty,
    Sitemap,
}

impl Survey {
    pub fn verdict(&self, page: PageId) -> Verdict<'_> {
        let Some(record) = &self.pages[page].record else {
            return match self.is_blocked(page) {
                true => Verdict::Excluded(Exclusion::Blocked),
                false => Verdict::Unknown("it was not requested"),
            };
        };
        let directives = record.directives();

        Verdict::Excluded(match &record.response {
            ResponseKind::Error(error) if error.is_missing() => return Verdict::Missing(error),
            ResponseKind::Error(error) if error.is_failure() => return Verdict::Failing(error),
            ResponseKind::Error(error) => return Verdict::Unknown(&error.cause),
            ResponseKind::Redirect(_) => return Verdict::Redirect,
            _ if self.is_like_missing_page(record) && !self.is_home(page) => Exclusion::Soft404,
            _ if self.is_blocked(page) => Exclusion::Blocked,
            _ if directives.noindex.is_some() => Exclusion::Noindex,
            _ if !directives.canonicals.is_empty() => Exclusion::NonCanonical,
            ResponseKind::Content(Body::Empty) => Exclusion::Empty,
            ResponseKind::Content(Body::Sitemap) => Exclusion::Sitemap,

            ResponseKind::Content(_) => return Verdict::Indexable,
        })
    }

    /// Whether it is the home page, or where that redirects.
    fn is_home(&self, page: PageId) -> bool {
        let home = self.address.as_ref().and_then(|address| self.observation(address.key()));
        home.is_some_and(|observation| observation.end == page)
            || self.pages.url(page).is_home_of(self.address.as_ref())
    }

    /// What the page at this URL holds, after any redirect that only respells the URL. A soft 404
    /// holds nothing, since it is not that page.
    pub fn body(&self, url: UrlKey) -> Option<Body> {
        let observation = self.observation(url)?;
        let [own, end] = [observation.page, observation.end]
            .map(|page| self.listed.alias(self.pages.path_and_query(page)));
        observation.body().filter(|_| {
            own == end && self.verdict(observation.end) != Verdict::Excluded(Exclusion::Soft404)
        })
    }

    pub fn content(&self, url: UrlKey) -> Fingerprints {
        let observation =
            self.observation(url).filter(|_| matches!(self.body(url), Some(Body::Html(_))));
        observation.map(|observation| observation.last().directives().content).unwrap_or_default()
    }

    pub fn is_indexable_html(&self, page: PageId) -> bool {
        self.pages[page].record.as_ref().is_some_and(|record| record.html().is_some())
            && self.verdict(page) == Verdict::Indexable
    }

    /// The first URL of a built file under which it is an indexable page.
    pub fn indexable_url_of_file(&self, file: &Address) -> Option<Address> {
        let is_indexable = |url: &Address| {
            self.pages.id(url.key()).is_some_and(|page| self.is_indexable_html(page))
        };
        file.static_spellings().into_iter().find(is_indexable)
    }
}

impl<'a> Verdict<'a> {
    /// `None` when that is not known.
    pub fn is_indexable(self) -> Option<bool> {
        if let Self::Unknown(_) = self { None } else { Some(self == Self::Indexable) }
    }

    /// Why there is no page, if it is missing, fails, or only seems to be there.
    pub fn why_dead(self) -> Option<&'a str> {
        let is_dead = matches!(
            self,
            Self::Missing(_) | Self::Failing(_) | Self::Excluded(Exclusion::Soft404)
        );
        self.reason().filter(|_| is_dead)
    }

    /// Why the page is not indexable, or was not checked.
    pub fn reason(self) -> Option<&'a str> {
        match self {
            Self::Indexable => None,
            Self::Excluded(exclusion) => Some(exclusion.reason()),
            Self::Redirect => Some("it redirects"),
            Self::Missing(error) | Self::Failing(error) => Some(&error.cause),
            Self::Unknown(reason) => Some(reason),
        }
    }
}

impl Exclusion {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Blocked => "robots.txt blocks it",
            Self::Noindex => "it is marked noindex",
            Self::NonCanonical => "another URL is canonical",
            Self::Empty => "it is empty",
            Self::Sitemap => "it is a sitemap",
            Self::Soft404 => "it answers like a URL that does not exist",
        }
    }
}
