//! One site's sitemaps, and the survey of the pages that they list.

use crate::diagnostic::ListedUrls;
use itertools::Itertools;
use std::sync::Arc;

use super::analysis::SiteAnalysis;
use super::discover::FoundSite;
use super::job::{CAN_SURVEY, Job, PageOptions};
use super::plan::{BuiltPages, Chosen, Planner, choose};
use crate::Error;
use crate::diagnostic::CoverageLog;
use crate::pages::Survey;
use crate::source::FileId;
use crate::survey::{Location, Surveyor, Surveyors};
use crate::value::url::Address;
use crate::value::url::UrlKey;

pub struct Surveyed<'a> {
    pub(super) site: &'a FoundSite,
    pub analysis: &'a SiteAnalysis,
    /// `None` when no page was to be requested, or none could be.
    pub surveyor: Option<Surveyor>,
    pub(super) chosen: Vec<Chosen<'a>>,
    /// The first file that lists pages at the main address, where facts about the site go.
    pub(super) main_file: FileId,
    /// Whether the sitemaps that were read are meant to list the whole site.
    pub(super) knows_every_url: bool,
    pub(super) built: Option<BuiltPages>,
    /// The site's address, or the one inferred from its listed pages.
    pub address: Option<Address>,
    pub coverage: CoverageLog,
}

/// Goes on with an earlier survey of the same pages, if there is one.
pub fn survey<'a>(
    site: &'a FoundSite,
    analysis: &'a SiteAnalysis,
    job: &Job,
    earlier: &mut Surveyors,
) -> Surveyed<'a> {
    let mut surveyed = Surveyed {
        site,
        analysis,
        surveyor: None,
        chosen: Vec::new(),
        main_file: FileId::default(),
        knows_every_url: false,
        built: None,
        address: site.mount.address.clone(),
        coverage: CoverageLog::default(),
    };
    match &job.pages {
        Some(pages) if CAN_SURVEY => surveyed.request_pages(pages, job, earlier),
        Some(_) => surveyed.coverage.errors.push(Error::new("this build cannot check pages")),
        None => {}
    }
    if !site.is_address_given {
        surveyed
            .coverage
            .inferred_addresses
            .extend(surveyed.address.as_ref().map(Address::to_string));
    }
    surveyed
}

impl Surveyed<'_> {
    pub fn survey(&self) -> Option<&Survey> {
        self.surveyor.as_ref().map(|surveyor| &surveyor.survey)
    }

    /// The listed URLs that were to be requested, in the order of the sitemaps.
    pub fn chosen_urls(&self) -> impl Iterator<Item = UrlKey> {
        self.chosen.iter().flat_map(|of_file| &of_file.entries).map(|&(key, _)| key)
    }

    /// How many listed pages were looked at.
    pub fn pages(&self) -> usize {
        let Some(survey) = self.survey() else { return 0 };
        let records = self.chosen_urls().filter_map(|key| survey.record(key));
        records.filter(|record| record.error().is_none_or(|error| !error.is_inconclusive())).count()
    }

    pub fn indexable_pages(&self) -> usize {
        self.chosen_urls().filter(|&key| self.is_indexable(key) == Some(true)).count()
    }

    /// The path of each sitemap, with the hashes of its URLs that cannot be indexed.
    pub fn unindexable_urls(&self) -> Vec<(Arc<str>, Vec<u32>)> {
        let of_file = |chosen: &Chosen| {
            let entries =
                chosen.entries.iter().filter(|(key, _)| self.is_indexable(*key) == Some(false));
            let urls = entries.map(|(_, entry)| ListedUrls::hash(entry.url(&self.analysis.urls)));
            (chosen.file.context.path().clone(), urls.collect())
        };
        self.chosen.iter().map(of_file).collect()
    }

    fn is_indexable(&self, url: UrlKey) -> Option<bool> {
        let survey = self.survey()?;
        survey.verdict(survey.pages.id(url)?).is_indexable()
    }

    fn request_pages(&mut self, pages: &PageOptions, job: &Job, earlier: &mut Surveyors) {
        let site = self.site;
        let analysis = self.analysis;
        let planner = Planner { site, analysis, job, pages };
        let listed = planner.listed_pages();
        let Some(location) = self.choose_pages(listed.keys(), pages, job) else { return };
        let robots = analysis.loaded_robots(pages);
        let mut surveyor = earlier
            .take(&location)
            .unwrap_or_else(|| Surveyor::new(location, job.reader(), robots));

        self.knows_every_url = planner.knows_every_url(&surveyor);
        let mut plan = planner.plan(listed, &self.chosen, &surveyor.location, self.knows_every_url);
        if self.knows_every_url {
            self.built = planner.built_pages(&surveyor.location, &plan);
        } else if planner.needs_links() {
            log::debug!(
                "no page is called omitted: the sitemaps that were read may not be all that the site has"
            );
        }

        plan.built_files.extend(self.built.iter().flat_map(|built| &built.unlisted).cloned());
        let coverage = surveyor.carry_out(plan, job.progress);
        self.surveyor = coverage.errors.is_empty().then_some(surveyor);
        self.coverage.append(coverage);
        analysis.urls.note_media_elsewhere(&mut self.coverage);
    }

    /// Gives where the chosen pages are, unless there are none.
    fn choose_pages(
        &mut self,
        listed: &[UrlKey],
        pages: &PageOptions,
        job: &Job,
    ) -> Option<Location> {
        let mut files = pages.mount_for(self.site);
        self.chosen = choose(self.analysis, listed, pages, &mut files, &mut self.coverage);
        if let Some((named, listed)) = self.address.as_ref().zip(files.address.as_ref())
            && named != listed
        {
            self.coverage.assume(format!("Looked for the pages at {listed}, where all the listed URLs are, and not at {named}"));
        }
        self.address = files.address.clone();
        let is_at_site_address = |own: &&Chosen| Some(&own.address) == files.address.as_ref();
        let main = self.chosen.iter().find(is_at_site_address).or(self.chosen.first())?;
        self.main_file = main.file.context.id.clone();
        let addresses = self.chosen.iter().map(|own| &own.address).unique_by(|own| own.as_str());
        Some(Location {
            address: main.address.clone(),
            other_addresses: addresses.filter(|own| **own != main.address).cloned().collect(),
            files,
            further_origins: pages.further_origins(self.site).to_vec(),
            hosting: job.settings.hosting,
        })
    }
}

/// An error for each input that lists pages of which none could be checked. Each item is a site,
/// its number of checked pages, and its coverage.
pub fn inputs_with_no_page_seen<'a>(
    sites: impl Iterator<Item = (&'a FoundSite, usize, &'a CoverageLog)>,
) -> Vec<Error> {
    let sites = sites.collect_vec();
    let by_input = sites.chunk_by(|(one, ..), (other, ..)| one.input == other.input);
    let unseen = by_input.filter(|sites| sites.iter().all(|(_, pages, _)| *pages == 0));
    unseen
        .filter_map(|sites| sites.iter().find_map(|(.., coverage)| coverage.no_page_seen()))
        .collect()
}
