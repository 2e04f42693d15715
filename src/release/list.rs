//! Listed URLs, as `urls` prints them.

use itertools::Itertools;
use serde::Serialize;

use super::answered::Answered;
use crate::Error;
use crate::diagnostic::{Gap, NotChecked};
use crate::model::{File, Kind, Node};
use crate::pages::{Row, Survey};
use crate::site::{self, CoverageLog, Input, Job, SiteAnalysis};

#[derive(Serialize)]
pub struct Listed<'a> {
    pub url: &'a str,
    pub lastmod: Option<&'a str>,
    pub changefreq: Option<&'a str>,
    pub priority: Option<&'a str>,
    /// Empty for a page that only a crawl found.
    pub sitemap: &'a str,
    #[serde(flatten)]
    pub page: Option<Answered<'a>>,
}

/// What else is to be said of a list.
pub struct Listing {
    /// The reasons why it may not be the whole release.
    pub errors: Vec<Error>,
    /// The links that a crawl did not follow, and the cells of a list that hold no URL.
    pub notes: Vec<NotChecked>,
}

impl From<CoverageLog> for Listing {
    fn from(coverage: CoverageLog) -> Self {
        let errors = coverage.as_errors(Gap::hides_urls);
        Self {
            errors,
            notes: coverage
                .not_checked
                .into_iter()
                .filter(|item| matches!(item.gap, Gap::Links | Gap::Cells))
                .collect(),
        }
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

    pub fn row(&self) -> Row<'a> {
        Row {
            lastmod: self.lastmod,
            state: self.page.as_ref().map(Answered::state),
            ..Row::of(self.url)
        }
    }

    /// The cells under `COLUMNS`.
    pub fn cells(&self) -> [&'a str; 5] {
        [Some(self.url), self.lastmod, self.changefreq, self.priority, Some(self.sitemap)]
            .map(Option::unwrap_or_default)
    }
}

/// Hands over every listed URL, and after those of each site the ones that only a crawl found.
pub fn list(inputs: &[Input], job: &Job, mut take: impl FnMut(Listed)) -> Listing {
    let job = &Job { runs_rules: false, ..job.clone() };
    let discovery = site::discover(inputs, job.settings);
    let sites = &discovery.sites;
    let mut coverage = CoverageLog::from(discovery.errors);
    let Some(pages) = &job.pages else {
        let mut waves = site::load(sites, job);
        for sitemap in waves.by_ref().flatten().filter(|sitemap| !sitemap.is_copy) {
            let file = sitemap.file();
            if file.document.format.lists_pages() {
                let entries = file.document.entries();
                entries.filter_map(|entry| Listed::of(entry, &file)).for_each(&mut take);
            }
        }
        waves.finish().into_iter().for_each(|loaded| coverage.append(loaded.coverage));
        return coverage.into();
    };
    let (analyses, loaded) = site::analyse(sites, job);
    coverage.append(loaded);

    let mut looked_at = 0;
    for (site, analysis) in sites.iter().zip(&analyses) {
        let surveyed = site::survey(site, analysis, &coverage, job);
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
    coverage.into()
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
                let page = Answered::of_listed(loc, survey);
                take(Listed { page: Some(page), ..listed });
            }
        }
    }
    for url in &survey.crawled {
        let page = Some(Answered::of_crawled(url, survey));
        take(Listed {
            url: url.as_str(),
            lastmod: None,
            changefreq: None,
            priority: None,
            sitemap: "",
            page,
        });
    }
    errors
}
