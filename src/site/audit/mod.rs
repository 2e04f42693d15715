//! Compares a site's sitemaps with the survey of its pages. It requests nothing.

mod dead_urls;
mod identical;
mod omitted;
mod orphans;
mod passed_over;
mod patterns;
mod previous;
mod sections;
mod unindexable;
mod unlisted;

use foldhash::{HashMap, HashSet};

use super::discover::infer;
use super::job::{CAN_SURVEY, Job};
use super::plan::Chosen;
use super::surveyed::Surveyed;
use crate::diagnostic::{CoverageLog, Gap};
use crate::fetch::{Mount, PlaceKind};
use crate::model::{FactKind, Facts};
use crate::pages::Verdict;
use crate::pages::{Audit, Orphans, path_and_query_of};
use crate::rules::{self, Evidence};
use crate::source::{FileId, Span};
use crate::survey::Surveyor;
use crate::value::url::{Address, AliasKey};
pub use dead_urls::meant_pages;
pub use omitted::omitted_pages;
pub use passed_over::PassedOver;
pub use previous::{Overlap, compare as compare_with_previous};
use sections::FilesBySection;

#[derive(Default)]
pub struct Audited<'a> {
    /// `None` when no page was looked at.
    pub audit: Option<Audit<'a>>,
    pub facts: Facts,
    pub coverage: CoverageLog,
    /// The kinds of evidence that can be incomplete, but are complete for this site.
    pub complete_evidence: Vec<Evidence>,
    pub overlap_with_previous: Overlap,
}

struct Auditor<'a, 'r> {
    surveyed: &'a Surveyed<'a>,
    surveyor: &'a Surveyor,
    job: &'a Job<'a>,
    audit: Audit<'a>,
    passed_over: PassedOver,
    result: &'r mut Audited<'a>,
}

pub fn audit<'a>(surveyed: &'a Surveyed, job: &'a Job) -> Audited<'a> {
    let mut result = Audited::default();
    if !CAN_SURVEY {
        return result;
    }
    if let Some(surveyor) = &surveyed.surveyor {
        result.audit = Some(Auditor::new(surveyed, surveyor, job, &mut result).run());
    }
    let site = surveyed.site;
    let files =
        job.pages.as_ref().map_or_else(|| site.mount.clone(), |pages| pages.mount_for(site));
    dead_urls::add_base_path_facts(surveyed, &files, &mut result.facts);
    result
}

impl<'a, 'r> Auditor<'a, 'r> {
    fn new(
        surveyed: &'a Surveyed,
        surveyor: &'a Surveyor,
        job: &'a Job,
        result: &'r mut Audited<'a>,
    ) -> Self {
        let survey = &surveyor.survey;
        let mut first_entries = HashMap::default();
        let mut in_order = Vec::new();
        for chosen in &surveyed.chosen {
            for &(key, entry) in &chosen.entries {
                let Some(page) = survey.pages.id(key) else { continue };
                first_entries.entry(page).or_insert_with(|| {
                    in_order.push(page);
                    chosen.file.context.id.at(entry.span)
                });
            }
        }
        let patterns = patterns::of(&in_order, survey, surveyed.analysis);
        let audit = Audit {
            survey,
            first_entries,
            patterns,
            meant: HashMap::default(),
            unbuilt: None,
            identical: identical::pages(&in_order, survey, surveyed.analysis),
            orphans: Orphans::default(),
            unindexable: unindexable::nearly_all(surveyed, survey, job.settings),
            previous: None,
        };
        Self { surveyed, surveyor, job, audit, passed_over: PassedOver::default(), result }
    }

    fn run(mut self) -> Audit<'a> {
        let catch_all = self.audit.survey.catch_all.iter();
        self.add_site_facts(catch_all.map(|(url, _)| FactKind::CatchAll(url.to_string())));
        let survey = self.audit.survey;
        self.add_site_facts(survey.endless_links.iter().map(|endless| FactKind::EndlessLink {
            link: endless.link.clone(),
            source: survey.pages.url(endless.source).to_string(),
            example: endless.example.clone(),
        }));
        self.check_host_files();
        self.find_blocked_pages();
        self.explain_missing_pages();
        if self.surveyed.knows_every_url {
            self.find_pages_in_no_sitemap();
        }
        self.find_orphans();
        self.passed_over.in_words().into_iter().for_each(|line| self.result.coverage.assume(line));
        self.check_stylesheets();
        self.compare_with_previous();
        self.audit
    }

    fn files(&self) -> &'a Mount {
        &self.surveyor.location.files
    }

    fn address(&self) -> &'a Address {
        &self.surveyor.location.address
    }

    fn add_fact(&mut self, file: &FileId, kind: FactKind) {
        self.result.facts.add(file, kind.at(Span::FILE));
    }

    fn add_site_facts(&mut self, kinds: impl IntoIterator<Item = FactKind>) {
        kinds.into_iter().for_each(|kind| self.add_fact(&self.surveyed.main_file, kind));
    }

    fn check_host_files(&mut self) {
        let faults = self.surveyor.deployments().take(1).flat_map(|deployment| &deployment.faults);
        self.add_site_facts(
            faults.map(|(line, problem)| FactKind::HostFile(line.clone(), problem.clone())),
        );
    }

    /// Skips files that were loaded with this robots.txt, since their first reading checked them.
    fn find_blocked_pages(&mut self) {
        let survey = self.audit.survey;
        for Chosen { file, address, entries } in &self.surveyed.chosen {
            let context = &file.context;
            if context.robots.is_some() && context.address.as_ref().is_none_or(|own| own == address)
            {
                continue;
            }
            for &(key, entry) in entries {
                if survey.pages.id(key).is_some_and(|page| survey.is_blocked(page)) {
                    let url = entry.url(&self.surveyed.analysis.urls).to_owned();
                    let fact = FactKind::BlockedWhereServed(url).at(entry.span);
                    self.result.facts.add(&context.id, fact);
                }
            }
        }
    }

    fn explain_missing_pages(&mut self) {
        let files = self.files();
        let found_no_page = self.surveyed.pages() > 1
            && self.audit.patterns.responded == 0
            && self
                .audit
                .first_entries
                .keys()
                .all(|&page| self.audit.survey.verdict(page) != Verdict::Redirect);
        if found_no_page && files.place.kind() == PlaceKind::Folder && !infer::has_pages(files) {
            self.add_site_facts([FactKind::NoPages(files.place.name(&files.root))]);
        } else {
            self.audit.meant = meant_pages(self.audit.survey, files, self.address());
            self.audit.unbuilt = dead_urls::unbuilt(&self.audit, self.surveyed, files);
        }
    }

    /// The pages that a finding already names as meant by a listed URL, or as its original. They
    /// are not also reported as missing from the sitemap.
    fn meant_pages(&self) -> HashSet<AliasKey> {
        let survey = self.audit.survey;
        let settings = self.job.settings.for_file(self.surveyed.main_file.path());
        let is_reported = |rule: &str, page| {
            let url = survey.pages.url(page);
            rules::named(rule).is_some_and(|rule| !settings.is_turned_off(rule, url.as_str()))
        };
        let dead = self.audit.meant.keys().filter(|&&page| is_reported("missing-page", page));
        let meant = dead.filter_map(|&page| Some(&*self.audit.meant_by_edit(page)?.path_and_query));
        let copies =
            self.audit.identical.iter().filter(|(page, _)| is_reported("identical-pages", **page));
        let originals = copies.map(|(_, copy)| survey.pages.path_and_query(copy.original));
        meant.chain(originals).map(|path_and_query| survey.listed.alias(path_and_query)).collect()
    }

    fn find_pages_in_no_sitemap(&mut self) {
        let survey = self.audit.survey;
        let meant = self.meant_pages();
        let is_left_out =
            |url: &String| !meant.contains(&survey.listed.alias(path_and_query_of(url)));
        let mut found = Vec::new();
        if let Some(home) = survey.home.filter(|_| self.job.needs(Evidence::Links)) {
            let omitted =
                omitted_pages(survey, home, &self.job.settings.policy, &mut self.passed_over);
            found.extend(omitted.iter().map(|page| page.fact(survey)));
            found.retain(|(url, _)| is_left_out(url));
            if !survey.is_cut_short && survey.unread_linked_pages().next().is_none() {
                self.result.complete_evidence.push(Evidence::Links);
            }
        }
        if let Some(built) =
            self.surveyed.built.as_ref().filter(|_| !self.job.progress.is_interrupted())
        {
            let mut urls = unlisted::indexable_urls(built, survey, &mut self.passed_over);
            urls.retain(is_left_out);
            self.add_site_facts(unlisted::share(built, &urls));
            found.extend(urls.into_iter().map(|url| (url.clone(), FactKind::UnlistedPage(url))));
        }
        if found.is_empty() {
            return;
        }
        let files = FilesBySection::new(self.surveyed.analysis, self.address().path());
        for (url, fact) in found {
            self.add_fact(files.file_for(&url).unwrap_or(&self.surveyed.main_file), fact);
        }
    }

    fn find_orphans(&mut self) {
        let survey = self.audit.survey;
        let is_needed = survey.is_crawl && !survey.is_cut_short && self.job.needs(Evidence::Crawl);
        let Some(home) = survey.home.filter(|_| is_needed) else { return };
        match orphans::orphans(&self.audit, home, &mut self.passed_over) {
            Ok(orphans) => {
                self.audit.orphans = orphans;
                self.result.complete_evidence.push(Evidence::Crawl);
            }
            Err(doubt) => {
                let reason = format!("some pages seem to have no link, but {doubt}");
                self.result.coverage.note(
                    Gap::Links,
                    self.surveyor.location.address.as_str(),
                    &reason,
                );
            }
        }
    }

    fn check_stylesheets(&mut self) {
        for file in &self.surveyed.analysis.files {
            if let Some((span, url)) = file.stylesheet(self.address())
                && let Some(observation) = self.audit.survey.observation(url.key())
                && let Some(error) = observation.last().error().filter(|error| error.is_missing())
            {
                let fact = FactKind::StylesheetMissing(error.clone()).at(span);
                self.result.facts.add(&file.context.id, fact);
            }
        }
    }

    fn compare_with_previous(&mut self) {
        let Some(release) = self.job.previous() else { return };
        let survey = self.audit.survey;
        let (previous, overlap) = previous::compare(
            self.surveyed.chosen_urls(),
            survey,
            release,
            &mut self.result.coverage,
        );
        self.result.overlap_with_previous = overlap;
        self.audit.previous = Some(previous);
        if !previous.has_new_theme {
            self.result.complete_evidence.push(Evidence::Previous);
        }
    }
}
