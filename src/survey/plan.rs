//! What a command needs to know of a site.

use std::borrow::Cow;

use crate::fetch::Need;
use crate::model::SkipPatterns;
use crate::pages::ListedPages;
use crate::pages::OptionalPages;
use crate::value::url::{Address, UrlKey};

/// All its URLs are at the site's public address.
#[derive(Default)]
pub struct Plan<'a> {
    pub listed: ListedPages,
    pub optional_pages: OptionalPages,
    /// The pages that the command is about. The run is incomplete if one cannot be checked.
    pub pages: Vec<(UrlKey, &'a str)>,
    /// Whether a made-up URL is requested, which tells a soft 404 from a page.
    pub finds_catch_all: bool,
    /// Whether the canonicals and alternates that the pages name are requested.
    pub follows_canonicals: bool,
    pub links: Follow,
    /// Whether every link is kept and counted. If not, only those that are needed to find pages are
    /// kept, since the rest would be most of a large crawl's memory.
    pub keeps_all_links: bool,
    /// The most requests for unlisted URLs, if the user set a limit.
    pub most_unlisted: Option<usize>,
    pub skipped: SkipPatterns,
    /// Whether the user has chosen a delay between requests.
    pub has_delay: bool,
    /// Media and the like. URLs with a greater `Need` come first, because each URL is requested
    /// only once and one may redirect to another.
    pub others: Vec<OtherUrl<'a>>,
    /// Built files, each requested under one URL after another until it is an indexable page.
    pub built_files: Vec<Address>,
}

/// How far links are followed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Follow {
    #[default]
    None,
    /// Only the links on the home page and on the plan's pages.
    OneStep,
    ToTheEnd,
}

pub struct OtherUrl<'a> {
    pub key: UrlKey,
    pub url: Cow<'a, str>,
    pub need: Need,
}

impl OtherUrl<'_> {
    /// For a URL of which only the status matters.
    pub fn status_of(url: &Address) -> Self {
        Self { key: url.key(), url: url.to_string().into(), need: Need::Start(0) }
    }
}
