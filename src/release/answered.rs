//! The columns that `urls --pages` adds.

use serde::Serialize;

use crate::model::Node;
use crate::pages::{Fingerprint, PageState, Survey, Unindexable};
use crate::value::url::Address;

/// What a page answered. A field is `None` where that is not known.
#[derive(Default, Serialize)]
pub struct Answered<'a> {
    pub status: Option<u16>,
    /// Where its redirects end.
    target: Option<&'a str>,
    canonical: Option<&'a str>,
    pub indexable: Option<bool>,
    listed: bool,
    /// Why it is not indexable, or was not checked.
    pub reason: Option<String>,
    inlinks: Option<u32>,
    depth: Option<u32>,
    milliseconds: Option<u32>,
    content: Option<Fingerprint>,
}

impl<'a> Answered<'a> {
    pub const COLUMNS: [&'static str; 10] = [
        "status",
        "target",
        "canonical",
        "indexable",
        "listed",
        "reason",
        "inlinks",
        "depth",
        "milliseconds",
        "content",
    ];

    pub fn of_listed(loc: Node<'a>, survey: &'a Survey) -> Self {
        let unasked = |reason: &str| Self { reason: Some(reason.into()), ..Self::default() };
        let answered = match loc.address() {
            Some(url) => Self::of(&url, loc.text(), survey)
                .unwrap_or_else(|| unasked("it is not on the site's host")),
            None => unasked("it is not a URL that can be requested"),
        };
        Self { listed: true, ..answered }
    }

    /// A crawl asks for all that it lists, except what robots.txt blocks.
    pub fn of_crawled(url: &'a Address, survey: &'a Survey) -> Self {
        Self::of(url, url.as_str(), survey).unwrap_or_else(|| Self {
            indexable: Some(false),
            reason: Some(Unindexable::Blocked.to_string()),
            ..Self::with_link_counts(url, survey)
        })
    }

    fn of(url: &Address, text: &'a str, survey: &'a Survey) -> Option<Self> {
        let seen = survey.observation(url.key())?;
        let own = seen.own();
        let canonical = match own.directives().canonicals.first() {
            Some(other) => Some(&*other.url),
            None => own.html().is_some_and(|html| html.has_canonical).then_some(text),
        };
        let reason = survey.why_unindexable(url, own);
        let content = match reason {
            Some(Unindexable::Soft404) => None,
            _ => own.html().and_then(|html| html.content),
        };
        let is_unknown = own.error().is_some_and(|error| error.is_inconclusive());
        Some(Self {
            status: own.status,
            target: seen.target().map(Address::as_str),
            canonical,
            indexable: if is_unknown { None } else { Some(reason.is_none()) },
            reason: reason.map(|reason| reason.to_string()),
            milliseconds: own.milliseconds,
            content,
            ..Self::with_link_counts(url, survey)
        })
    }

    fn with_link_counts(url: &Address, survey: &Survey) -> Self {
        match survey.link_counts.get(&url.key()) {
            Some(counts) => {
                Self { inlinks: Some(counts.inlinks), depth: counts.depth, ..Self::default() }
            }
            None => Self::default(),
        }
    }

    pub fn state(&self) -> PageState {
        PageState { status: self.status, indexable: self.indexable, content: self.content }
    }

    /// The cells under `COLUMNS`.
    pub fn cells(&self) -> [String; Answered::COLUMNS.len()] {
        fn cell(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        [
            cell(self.status),
            cell(self.target),
            cell(self.canonical),
            cell(self.indexable),
            self.listed.to_string(),
            cell(self.reason.as_ref()),
            cell(self.inlinks),
            cell(self.depth),
            cell(self.milliseconds),
            cell(self.content),
        ]
    }
}
