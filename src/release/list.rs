//! Listed URLs, as `urls` prints them.

use itertools::Itertools;
use serde::Serialize;

use crate::Error;
use crate::diagnostic::Gap;
use crate::model::{Body, Fetcher, File, Kind, Node, Survey};
use crate::site::{self, Analysis, CoverageLog, Input, Job, SiteAnalysis};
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
    let discovery = site::discover(inputs, job.settings);
    let sites = &discovery.sites;
    let mut analyses = sites.iter().map(|_| SiteAnalysis::default()).collect_vec();
    let mut waves = site::load(sites, job);
    for mut wave in &mut waves {
        wave.retain(|sitemap| !sitemap.is_copy);
        for sitemap in &wave {
            let file = sitemap.file();
            if job.pages.is_some() {
                analyses[sitemap.site].push(Analysis::of(
                    sitemap,
                    &file,
                    &sites[sitemap.site],
                    job,
                ));
            } else if file.document.format.lists_pages() {
                file.document
                    .entries()
                    .filter_map(|entry| Listed::of(entry, &file))
                    .for_each(&mut take);
            }
        }
    }
    let mut coverage = CoverageLog::from(discovery.errors);
    for loaded in waves.finish() {
        coverage.append(loaded.coverage);
    }
    let Some(pages) = &job.pages else { return coverage.as_errors(Gap::hides_urls) };

    let mut looked_at = 0;
    for (site, analysis) in sites.iter().zip(&analyses) {
        let surveyed = site::survey(site, analysis, coverage.has_every_url(), job);
        looked_at += surveyed.pages;
        coverage.append(surveyed.coverage);
        if let Some(survey) = &surveyed.survey {
            coverage.errors.extend(list_pages(analysis, survey, pages.sample.is_some(), &mut take));
        }
    }
    if let Some(interruption) = job.interruption() {
        coverage.errors.push(interruption);
    } else if looked_at == 0 {
        coverage.errors.extend(coverage.no_page_seen());
    }
    coverage.as_errors(Gap::hides_urls)
}

/// Hands over one site's URLs with what they answered. Gives an error for each file that could not
/// be read again.
fn list_pages(
    analysis: &SiteAnalysis,
    survey: &Survey,
    is_sampled: bool,
    take: &mut impl FnMut(Listed),
) -> Vec<Error> {
    let with_pages = analysis.files.iter().positions(|file| file.digest.format.lists_pages());
    let mut errors = Vec::new();
    for (number, parsed) in analysis.read_again(with_pages).flatten() {
        let parsed = match parsed {
            Ok(parsed) => parsed,
            Err(error) => {
                errors.push(error);
                continue;
            }
        };
        let file = File::new(parsed.document(), &analysis.files[number].context);
        for loc in file.document.locs() {
            let was_chosen =
                loc.request_key().is_some_and(|key| survey.first_listings.contains_key(&key));
            if let Some(listed) = Listed::of(loc.entry(), &file)
                && (was_chosen || !is_sampled)
            {
                let page = Answered::of(loc, &file, survey).unwrap_or_default();
                take(Listed { page: Some(page), ..listed });
            }
        }
    }
    errors
}
