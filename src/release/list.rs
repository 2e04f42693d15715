//! Listed URLs, as `urls` prints them.

use foldhash::HashSet;
use serde::Serialize;

use super::page_columns::PageColumns;
use crate::Error;
use crate::diagnostic::CoverageLog;
use crate::model::{File, Kind, Node};
use crate::pages::Row;
use crate::site::FoundSite;
use crate::site::{self, Input, Job, Surveyed};
use crate::survey::Surveyors;
use crate::value::url::Address;

#[derive(Serialize)]
pub struct Listed<'a> {
    pub url: &'a str,
    pub lastmod: Option<&'a str>,
    pub changefreq: Option<&'a str>,
    pub priority: Option<&'a str>,
    /// Empty for a page that only a crawl found.
    pub sitemap: &'a str,
    #[serde(flatten)]
    pub page: Option<PageColumns<'a>>,
}

/// What is known about a list besides its URLs.
#[derive(Default)]
pub struct ListInfo {
    /// The reasons why it may not be the whole release.
    pub errors: Vec<Error>,
    /// What else was missed, and what was assumed.
    pub coverage: CoverageLog,
    /// The address of the first site that has one.
    pub address: Option<Address>,
    /// The pages' responses, kept for a later step that requests more URLs.
    pub surveyors: Surveyors,
    /// Whether it is a map of redirects, which names only the URLs that move.
    pub is_map: bool,
    /// How many rows of a list have a URL that could not be read.
    pub unread_rows: usize,
}

impl ListInfo {
    fn new(mut coverage: CoverageLog, address: Option<Address>, surveyors: Surveyors) -> Self {
        let errors = coverage.take_errors();
        Self { errors, coverage, address, surveyors, ..Self::default() }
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
            sitemap: file.context.path(),
            page: None,
        })
    }

    pub fn row(&self) -> Row<'_> {
        Row {
            lastmod: self.lastmod,
            reason: self.page.as_ref().and_then(|page| page.reason.as_deref()),
            state: self.page.as_ref().map(PageColumns::state),
            ..Row::of(self.url)
        }
    }

    /// The cells under `COLUMNS`.
    pub fn cells(&self) -> [&'a str; 5] {
        [Some(self.url), self.lastmod, self.changefreq, self.priority, Some(self.sitemap)]
            .map(Option::unwrap_or_default)
    }
}

/// Calls `take` for every listed URL. Each site's listed URLs are followed by those that only a
/// crawl found.
pub fn list(inputs: &[Input], job: &Job, mut take: impl FnMut(Listed)) -> ListInfo {
    let job = &Job { purpose: site::Purpose::List, ..job.clone() };
    let discovery = site::discover(inputs, job.settings);
    let sites = &discovery.sites;
    let mut coverage = CoverageLog::from(discovery.errors());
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
        coverage.inferred_addresses.extend(sites.iter().filter_map(FoundSite::inferred_address));
        let address = sites.iter().find_map(|site| site.mount.address.clone());
        return ListInfo::new(coverage, address, Surveyors::default());
    };
    let mut address = None;
    let mut surveyors = Surveyors::default();
    let mut seen = Vec::new();
    for (site, (analysis, mut site_coverage)) in sites.iter().zip(site::analyse(sites, job)) {
        let surveyed = site::survey(site, &analysis, job, &mut surveyors);
        site_coverage.errors.extend(list_pages(&surveyed, pages.sample.is_some(), &mut take));
        let looked_at = surveyed.pages();
        site_coverage.append(surveyed.coverage);
        seen.push((site, looked_at, site_coverage));
        address = address.or(surveyed.address);
        surveyed.surveyor.into_iter().for_each(|surveyor| surveyors.keep(surveyor));
    }
    let unseen = site::inputs_with_no_page_seen(
        seen.iter().map(|(site, pages, site_coverage)| (*site, *pages, site_coverage)),
    );
    seen.into_iter().for_each(|(.., site_coverage)| coverage.append(site_coverage));
    coverage.errors.extend(job.interruption().map_or(unseen, |interruption| vec![interruption]));
    ListInfo::new(coverage, address, surveyors)
}

/// Calls `take` for each URL of one site, with its page's columns. Gives an error for each file
/// that could not be read again.
fn list_pages(surveyed: &Surveyed, is_sampled: bool, take: &mut impl FnMut(Listed)) -> Vec<Error> {
    let sample: Option<HashSet<_>> = is_sampled.then(|| surveyed.chosen_urls().collect());
    let is_chosen = |loc: &Node| {
        sample
            .as_ref()
            .is_none_or(|sample| loc.request_key().is_some_and(|key| sample.contains(&key)))
    };
    let with_pages = surveyed.analysis.files.iter().filter(|file| file.digest.format.lists_pages());
    let mut errors = Vec::new();
    for (kept, parsed) in site::read_again(with_pages).flatten() {
        let Ok(parsed) = parsed.map_err(|error| errors.push(error)) else { continue };
        let file = File::new(parsed.document(), &kept.context);
        for loc in file.document.locs().filter(is_chosen) {
            if let Some(listed) = Listed::of(loc.entry(), &file) {
                take(Listed {
                    page: Some(PageColumns::of_listed(loc, surveyed.survey())),
                    ..listed
                });
            }
        }
    }
    let Some(survey) = surveyed.survey() else { return errors };
    for page in survey.crawled() {
        let url = survey.pages.url(page);
        take(Listed {
            url: url.as_str(),
            lastmod: None,
            changefreq: None,
            priority: None,
            sitemap: "",
            page: Some(PageColumns::of(page, url.as_str(), survey)),
        });
    }
    errors
}
