//! The survey for a rewrite. It requests the listed pages and their alternates in batches, and all
//! that they link to.

use itertools::Itertools;

use super::sources::Sources;
use crate::Error;
use crate::diagnostic::{CoverageLog, Gap};
use crate::fetch::Need;
use crate::model::{File, Kind};
use crate::pages::{ListedPages, OptionalPages, Survey};
use crate::site::{Job, PageOptions};
use crate::survey::{Follow, OtherUrl, Plan, Surveyor};
use crate::value::url::{Address, UrlKey};

/// Pages are requested in batches of about this size, to limit how many URLs are held as text.
const PAGES_IN_A_PLAN: usize = 20_000;

pub struct Crawl<'a> {
    pub surveyor: Surveyor,
    pub job: &'a Job<'a>,
    pub pages: &'a PageOptions,
    pub coverage: CoverageLog,
}

impl Crawl<'_> {
    /// Tells the survey which URLs are listed. Returns whether any page is listed twice, in any
    /// spelling.
    pub fn read_listed(&mut self, sources: &Sources) -> Result<bool, Error> {
        let mut listed = ListedPages::default();
        let mut optional = OptionalPages::new(
            self.surveyor.location.address.normal_path_and_query(),
            std::iter::empty(),
        );
        let mut entries = 0;
        sources.for_each(|file| {
            for url in file.document.locs().filter_map(|loc| file.meant_url(loc)) {
                entries += 1;
                listed.add(&url);
                optional.add_listed(&url.normal_path_and_query());
            }
            Ok(())
        })?;
        listed.close();
        let has_repeats = entries > listed.pages();
        self.surveyor.survey.listed = listed;
        self.surveyor.survey.optional_pages = optional;
        Ok(has_repeats)
    }

    pub fn run(&mut self, sources: &Sources) -> Result<(), Error> {
        let mut pages = Vec::new();
        let mut alternates = Vec::new();
        sources.for_each(|file| {
            let Surveyor { survey, location, .. } = &self.surveyor;
            pages.extend(distinct_urls(file, Kind::PAGES, |_| true));
            // An alternate that is itself listed is requested along with its own sitemap.
            let is_needed =
                |url: &Address| !survey.listed.contains(url.key()) && location.has_origin_of(url);
            alternates.extend(distinct_urls(file, &[Kind::Href], is_needed));
            if pages.len() >= PAGES_IN_A_PLAN {
                let batch_coverage =
                    self.request(&std::mem::take(&mut pages), &std::mem::take(&mut alternates))?;
                // Keep only the gaps for pages. Those for links cover the whole crawl, and the last
                // plan reports them again.
                self.coverage.not_checked.extend(
                    batch_coverage.not_checked.into_iter().filter(|item| item.gap == Gap::Page),
                );
            }
            Ok(())
        })?;
        let last = self.request(&pages, &alternates)?;
        self.coverage.append(last);
        Ok(())
    }

    pub fn finish(self) -> (Survey, CoverageLog) {
        (self.surveyor.survey, self.coverage)
    }

    fn request(&mut self, pages: &[Url], alternates: &[Url]) -> Result<CoverageLog, Error> {
        let survey = &mut self.surveyor.survey;
        let others = alternates
            .iter()
            .map(|(key, url)| OtherUrl { key: *key, url: url.into(), need: Need::PAGE })
            .collect();
        let plan = Plan {
            listed: std::mem::take(&mut survey.listed),
            optional_pages: std::mem::take(&mut survey.optional_pages),
            pages: pages
                .iter()
                .map(|(key, url)| (*key, url.as_str()))
                .unique_by(|(key, _)| *key)
                .collect(),
            finds_catch_all: true,
            follows_canonicals: true,
            links: Follow::ToTheEnd,
            keeps_all_links: false,
            most_unlisted: self.pages.most_unlisted,
            skipped: self.pages.skip_patterns(self.job.settings),
            has_delay: self.job.settings.delay.is_some(),
            others,
            built_files: Vec::new(),
        };
        let mut coverage = self.surveyor.carry_out(plan, self.job.progress);
        coverage.errors.pop().or(self.job.interruption()).map_or(Ok(coverage), Err)
    }
}

type Url = (UrlKey, String);

/// The distinct URLs on the site that nodes of these kinds stand for, and that pass the test.
fn distinct_urls(file: &File, kinds: &[Kind], test: impl Fn(&Address) -> bool) -> Vec<Url> {
    let nodes = file.document.nodes().filter(|node| kinds.contains(&node.kind()));
    let urls = nodes.filter_map(|node| file.meant_url(node)).filter(test);
    urls.map(|url| (url.key(), url.to_string())).unique_by(|(key, _)| *key).collect()
}
