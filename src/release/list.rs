//! Listed URLs, as `urls` prints them.

use serde::Serialize;

use crate::Error;
use crate::diagnostic::Gap;
use crate::model::{Body, Fetcher, File, Kind, Node, Survey};
use crate::site::{self, Input, Job};
use crate::value::url::Address;

#[derive(Serialize)]
pub struct Listed<'a> {
    pub url: &'a str,
    pub lastmod: Option<&'a str>,
    pub changefreq: Option<&'a str>,
    pub priority: Option<&'a str>,
    pub sitemap: &'a str,
    #[serde(flatten)]
    pub page: Option<Answered<'a>>,
}

/// What a listed page answered. A field is `None` where that is not known.
#[derive(Default, Serialize)]
pub struct Answered<'a> {
    status: Option<u16>,
    /// Where its redirects end.
    target: Option<&'a str>,
    canonical: Option<&'a str>,
    indexable: Option<bool>,
}

impl<'a> Answered<'a> {
    pub const COLUMNS: [&'static str; 4] = ["status", "target", "canonical", "indexable"];

    fn of(loc: Node<'a>, file: &File, survey: &'a Survey) -> Option<Self> {
        let (url, seen) = (loc.url()?, survey.observation(loc.request_key()?)?);
        let (own, directives) = (seen.own(), seen.own().directives());
        let names_itself = matches!(own.body(), Some(Body::Html(html)) if html.has_canonical);
        let is_soft_404 = survey.is_catch_all(own) && !loc.is_home(file.context.address.as_ref());
        let has_content =
            own.body().is_some_and(|body| !matches!(body, Body::Empty | Body::Sitemap))
                && !is_soft_404;
        let is_kept_out = directives.noindex.is_some()
            || !directives.canonicals.is_empty()
            || file.blocked(url.origin, &url.normal_tail(), Fetcher::Pages).is_some();
        Some(Self {
            status: own.status,
            target: seen.target().map(Address::as_str),
            canonical: directives
                .canonicals
                .first()
                .map(String::as_str)
                .or(names_itself.then_some(url.text)),
            indexable: own
                .error()
                .is_none_or(|error| !error.is_inconclusive())
                .then_some(has_content && !is_kept_out),
        })
    }

    pub fn cells(&self) -> [String; 4] {
        [
            self.status.map(|status| status.to_string()),
            self.target.map(Into::into),
            self.canonical.map(Into::into),
            self.indexable.map(|is| is.to_string()),
        ]
        .map(Option::unwrap_or_default)
    }
}

impl<'a> Listed<'a> {
    pub const COLUMNS: [&'static str; 5] = ["url", "lastmod", "changefreq", "priority", "sitemap"];

    /// The pages that a file lists, in its order.
    pub fn all(file: &File<'a>) -> impl Iterator<Item = Self> {
        Self::entries(file).filter_map(|entry| Self::of(entry, file))
    }

    fn entries(file: &File<'a>) -> impl Iterator<Item = Node<'a>> {
        file.document.entries().filter(|_| file.document.format.lists_pages())
    }

    fn of(entry: Node<'a>, file: &File<'a>) -> Option<Self> {
        let text = |node: Option<Node<'a>>| node.map(Node::text).filter(|text| !text.is_empty());
        Some(Self {
            url: text(entry.loc())?,
            lastmod: text(entry.lastmod()),
            changefreq: text(entry.child(Kind::ChangeFreq)),
            priority: text(entry.child(Kind::Priority)),
            sitemap: &file.context.path,
            page: None,
        })
    }

    /// The cells under `COLUMNS`.
    pub fn cells(&self) -> [&'a str; 5] {
        [Some(self.url), self.lastmod, self.changefreq, self.priority, Some(self.sitemap)]
            .map(Option::unwrap_or_default)
    }
}

/// Hands over every listed URL, and gives the reasons why they may not be the whole release.
pub fn list(inputs: &[Input], job: &Job, mut take: impl FnMut(Listed)) -> Vec<Error> {
    let Some(pages) = &job.pages else {
        return site::walk(inputs, job, |visit| {
            Listed::all(visit.file).filter(|_| !visit.is_twin).for_each(&mut take)
        })
        .objections(Gap::hides_urls);
    };
    let coverage = site::walk_pages(inputs, job, |file, survey| {
        for (entry, listed) in
            Listed::entries(file).filter_map(|entry| Some((entry, Listed::of(entry, file)?)))
        {
            let is_sampled = |loc: Node| {
                loc.request_key().is_some_and(|key| survey.first_listings.contains_key(&key))
            };
            if pages.sample.is_none() || entry.loc().is_some_and(is_sampled) {
                take(Listed {
                    page: Some(
                        entry
                            .loc()
                            .and_then(|loc| Answered::of(loc, file, survey))
                            .unwrap_or_default(),
                    ),
                    ..listed
                });
            }
        }
    });
    coverage.objections(Gap::hides_urls)
}
