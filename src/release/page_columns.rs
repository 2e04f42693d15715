//! The columns that `urls --pages` adds.

use crate::pages::Fingerprints;
use serde::Serialize;

use crate::model::Node;
use crate::pages::{Fingerprint, Page, PageId, PageState, Survey};
use crate::source::cell;
use crate::value::url::Address;

/// What a page's response showed. A field is `None` when its value is not known.
#[derive(Default, Serialize)]
pub struct PageColumns<'a> {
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
    #[serde(skip)]
    fingerprints: Fingerprints,
    title: Option<&'a str>,
    /// With `--crawl`, one page that links to it.
    linked_from: Option<String>,
}

impl<'a> PageColumns<'a> {
    pub const COLUMNS: [&'static str; 12] = [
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
        "title",
        "linked_from",
    ];

    /// `survey` is `None` when no page of the site could be requested.
    pub fn of_listed(loc: Node<'a>, survey: Option<&'a Survey>) -> Self {
        let unrequested = |reason: &str| Self { reason: Some(reason.into()), ..Self::default() };
        let requested = |survey: &'a Survey| {
            let page = survey.pages.id(loc.request_key()?)?;
            survey.pages[page].record.is_some().then(|| Self::of(page, loc.text(), survey))
        };
        let columns = match loc.address() {
            Some(_) => (survey.and_then(requested))
                .unwrap_or_else(|| unrequested("it is not on the site's host")),
            None => unrequested("it is not a URL that can be requested"),
        };
        Self { listed: true, ..columns }
    }

    pub fn of(page: PageId, url: &'a str, survey: &'a Survey) -> Self {
        let verdict = survey.verdict(page);
        let Page { key, links, is_in_graph, .. } = &survey.pages[page];
        let has_counts = survey.is_crawl && *is_in_graph;
        let mut columns = Self {
            indexable: verdict.is_indexable(),
            reason: verdict.reason().map(Into::into),
            inlinks: survey.inlinks.get(page.index()).copied().filter(|_| has_counts),
            depth: survey.depth(page),
            linked_from: links
                .linked_from
                .filter(|_| has_counts)
                .map(|source| survey.pages.url(source).to_string()),
            ..Self::default()
        };
        let Some(seen) = survey.observation(*key) else { return columns };
        let own = seen.first_record();
        columns.status = own.status;
        columns.title = own.directives().title.as_deref();
        columns.milliseconds = own.directives().milliseconds;
        columns.target = seen.target().map(Address::as_str);
        columns.canonical = match own.directives().canonicals.first() {
            Some(other) => Some(&other.url),
            None => own.html().is_some_and(|html| html.has_canonical).then_some(url),
        };
        columns.fingerprints = survey.content(*key);
        columns.content = columns.fingerprints.current;
        columns
    }

    pub fn state(&self) -> PageState {
        PageState { status: self.status, indexable: self.indexable, content: self.fingerprints }
    }

    /// The cells under `COLUMNS`.
    pub fn cells(&self) -> [String; PageColumns::COLUMNS.len()] {
        [
            cell::of(self.status),
            cell::of(self.target),
            cell::of(self.canonical),
            cell::of(self.indexable),
            self.listed.to_string(),
            cell::of(self.reason.as_ref()),
            cell::of(self.inlinks),
            cell::of(self.depth),
            cell::of(self.milliseconds),
            cell::of(self.content),
            cell::of(self.title),
            cell::of(self.linked_from.as_ref()),
        ]
    }
}
