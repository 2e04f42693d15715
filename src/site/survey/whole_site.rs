//! The steps of the survey that look beyond the listed pages, at the site as a whole.

use itertools::Itertools;

use super::graph::LinkGraph;
use super::links::{Follower, link_counts, omitted_pages, orphans};
use super::listed::ListedPages;
use super::misses;
use super::scope::{self, PagesRobots};
use super::surveyor::Surveyor;
use super::unlisted::UnlistedPages;
use crate::diagnostic::Gap;
use crate::fetch::{Mount, PlaceKind, Want};
use crate::model::FactKind;
use crate::pages::{CommonCause, PageRecord};
use crate::rules::Evidence;
use crate::site::coverage::CoverageLog;
use crate::site::discover::infer;
use crate::source::{Span, count, thousands};
use crate::value::url::Address;

const MADE_UP_PATH: &str = "sitemaplint-asks-for-no-such-page";

/// The site at its main address, and what may be concluded about it.
pub struct WholeSite {
    mount: Mount,
    address: Address,
    /// The number of the first file that lists pages, where facts about the site go.
    first_file: usize,
    /// Whether robots.txt is known, without which no unlisted URL is asked for.
    may_ask_unlisted: bool,
    /// Whether every URL that the site lists is known.
    has_every_url: bool,
}

impl Surveyor<'_> {
    /// Settles, before any page is read, whether its links are wanted.
    pub(super) fn prepare_whole_site(
        &mut self,
        first_file: usize,
        mount: &Mount,
        loaded: &CoverageLog,
    ) -> Option<WholeSite> {
        let address = mount.address.clone()?;
        let context = &self.analysis.files[first_file].context;
        self.requests.survey.address = Some(address.clone());
        self.requests.survey.robots.extend(context.robots.clone());

        let wants_links =
            self.pages.crawls || (self.job.needs(Evidence::Links) && self.pages.sample.is_none());
        let was_looked_for =
            self.pages.from.is_none() && (self.site.is_whole || self.site.robots.is_some());
        let mut robots = Ok(PagesRobots::default());
        if !was_looked_for && (wants_links || self.job.needs(Evidence::PageLinks)) {
            robots = scope::read_robots(mount, self.job);
        }
        let may_ask_unlisted = robots.is_ok() && !loaded.lacks_robots();
        let PagesRobots { rules, mut sitemaps } = robots.unwrap_or_else(|error| {
            self.surveyed.coverage.note(
                Gap::Aside,
                mount.below("robots.txt").as_str(),
                &error.cause,
            );
            PagesRobots::default()
        });
        self.requests.survey.robots.extend(rules);
        sitemaps.extend(self.analysis.wanted.named_by_robots.iter().cloned());

        let has_every_url = loaded.has_every_url()
            && (wants_links || self.site.is_whole)
            && scope::is_all_of_the_site(self.site, self.analysis, &sitemaps);
        if may_ask_unlisted && wants_links && (has_every_url || self.pages.crawls) {
            self.requests.graph = Some(LinkGraph::new(mount, &address, self.pages.crawls));
        } else if self.pages.crawls {
            let reason = "no link was followed, since robots.txt could not be read";
            self.surveyed.coverage.note(Gap::Links, address.as_str(), reason);
        }
        Some(WholeSite {
            mount: mount.clone(),
            address,
            first_file,
            may_ask_unlisted,
            has_every_url,
        })
    }

    pub(super) fn survey_whole_site(&mut self, mut site: WholeSite) {
        // The made-up URL is no part of the site.
        let graph = self.requests.graph.take();
        let catch_all = self.ask_for_made_up_url(&site);
        self.requests.graph = graph;
        self.add_facts(site.first_file, catch_all);
        self.add_facts_about_the_folder(&site);
        // While the listed URLs miss their pages, every page would seem to be left out.
        site.has_every_url &=
            !matches!(self.requests.survey.common_cause, Some(CommonCause::Prefix { .. }));
        let site = &site;

        let listed = ListedPages::new(&self.analysis.wanted, site.address.path(), site.first_file);
        let is_whole = site.may_ask_unlisted && self.ask_for_unlisted_urls(site, &listed);
        if let Some(graph) = self.requests.graph.take() {
            self.judge_links(site, &graph, &listed, is_whole);
        }
        self.find_unlisted_files(site, &listed);
    }

    fn add_facts(&mut self, file: usize, facts: impl IntoIterator<Item = FactKind>) {
        self.surveyed.facts.extend(facts.into_iter().map(|kind| (file, kind.at(Span::FILE))));
    }

    /// A site that answers a URL which cannot exist answers a missing page in the same way.
    fn ask_for_made_up_url(&mut self, site: &WholeSite) -> Option<FactKind> {
        let url = site.address.descend(MADE_UP_PATH);
        if self.requests.survey.answered == 0 || !self.job.needs(Evidence::CatchAll) {
            return None;
        }
        self.requests.ask(&site.mount, vec![url.clone()], Want::PAGE);
        let seen = self.requests.survey.observation(url.key())?;
        // A redirect that only adds a slash or a language still ends on the catch-all.
        if seen.target().is_some_and(|target| !target.path().contains(MADE_UP_PATH)) {
            return None;
        }
        self.requests.survey.catch_all = Some(seen.last().html()?);
        Some(FactKind::CatchAll(url.to_string()))
    }

    fn add_facts_about_the_folder(&mut self, site: &WholeSite) {
        let faults = self.deployments.first().into_iter().flat_map(|deployment| &deployment.faults);
        let mut facts = faults
            .map(|(line, problem)| FactKind::HostFile(line.clone(), problem.clone()))
            .collect_vec();
        let survey = &self.requests.survey;
        let found_no_page = self.surveyed.pages > 1
            && survey.answered == 0
            && survey.records.values().all(|record| record.hop().is_none());
        if found_no_page
            && self.files.place.kind() == PlaceKind::Folder
            && !infer::has_pages(&self.files)
        {
            facts.push(FactKind::NoPages(self.files.place.name(&self.files.root)));
        } else {
            self.requests.survey.common_cause =
                misses::common_cause(survey, &self.analysis.wanted, &self.files, &site.address);
        }
        self.add_facts(site.first_file, facts);
    }

    /// Asks for the home page, the alternates and canonicals that listed pages name, and then their
    /// links. Says whether the limit allowed all of that.
    fn ask_for_unlisted_urls(&mut self, site: &WholeSite, listed: &ListedPages) -> bool {
        let named = if self.job.needs(Evidence::PageLinks) {
            self.named_by_listed_pages()
        } else {
            Vec::new()
        };
        let follows_links = self.requests.graph.is_some();
        let origins = [&site.address].into_iter().chain(self.further_origins).collect_vec();
        let mut follower = Follower::new(&mut self.requests, &site.mount, self.pages);
        if follows_links {
            follower.ask(vec![site.address.clone()], |url| url.below(&site.address).is_some());
        }
        if !self.pages.crawls {
            follower.read_no_more_links();
        }
        follower.ask(named, |url| origins.iter().any(|named| named.origin.is(&url.origin)));
        follower.follow_links(&site.address, listed, self.pages.crawls);
        if !follower.is_cut_short {
            return true;
        }
        let asked = count(follower.limit, "unlisted URL");
        let (gap, reason) = if self.pages.crawls {
            (
                Gap::Links,
                format!(
                    "the crawl stopped after {asked}, so no page is called an orphan; raise \
                     `--max-pages`, or keep endless paths out in robots.txt"
                ),
            )
        } else {
            (
                Gap::Aside,
                format!(
                    "links were followed to only {asked}, so more pages may be missing from the \
                     sitemap; `--crawl` follows the rest"
                ),
            )
        };
        self.surveyed.coverage.note(gap, site.address.as_str(), &reason);
        false
    }

    /// In the order of the sitemaps.
    fn named_by_listed_pages(&self) -> Vec<Address> {
        let survey = &self.requests.survey;
        let entries = self.analysis.wanted.files.iter().flat_map(|file| &file.entries);
        let pages = entries.filter_map(|entry| survey.records.get(entry.page.as_ref().ok()?));
        pages
            .map(PageRecord::directives)
            .flat_map(|directives| directives.alternates().iter().chain(&directives.canonicals))
            .filter(|link| !survey.listed.contains(&link.key))
            .unique_by(|link| link.key)
            .filter_map(|link| link.address())
            .collect()
    }

    /// `is_whole` says whether every link that was to be followed was.
    fn judge_links(
        &mut self,
        site: &WholeSite,
        graph: &LinkGraph,
        listed: &ListedPages,
        is_whole: bool,
    ) {
        let survey = &self.requests.survey;
        let unlisted = || graph.nodes.iter().filter(|node| !survey.listed.contains(&node.key));
        let mut unknown = unlisted().filter_map(|node| {
            let error = survey.records.get(&node.key)?.error()?;
            (error.is_failure() || (error.is_inconclusive() && error.status != Some(401)))
                .then_some((node, error))
        });
        let first_unknown = unknown.next();
        if let Some((node, error)) = first_unknown {
            let others = match unknown.count() {
                0 => String::new(),
                others => format!(", and {} more linked pages are unread", thousands(others)),
            };
            let reason = format!("it is linked but not listed, and {}{others}", error.cause);
            self.surveyed.coverage.note(Gap::Aside, graph.url_of(node).as_str(), &reason);
        }
        if site.has_every_url && self.job.needs(Evidence::Links) {
            for (file, fact) in omitted_pages(graph, survey, listed, &self.job.settings.policy) {
                self.surveyed.facts.push((file, fact.at(Span::FILE)));
            }
            if is_whole && first_unknown.is_none() {
                self.surveyed.whole_evidence.push(Evidence::Links);
            }
        }
        if !self.pages.crawls {
            return;
        }

        let counts = link_counts(graph, survey, listed);
        let was_met = |node: &&super::graph::Node| {
            survey.records.contains_key(&node.key) || survey.is_blocked(&graph.url_of(node))
        };
        let crawled = unlisted().filter(was_met).map(|node| graph.url_of(node)).collect();
        if is_whole && self.job.needs(Evidence::Crawl) {
            match orphans(graph, survey, &counts) {
                Ok(orphans) => {
                    self.requests.survey.orphans = orphans;
                    self.surveyed.whole_evidence.push(Evidence::Crawl);
                }
                Err(doubt) => {
                    let reason = format!("some pages seem to have no link, but {doubt}");
                    self.surveyed.coverage.note(Gap::Links, site.address.as_str(), &reason);
                }
            }
        }
        self.requests.survey.crawled = crawled;
        self.requests.survey.link_counts =
            graph.nodes.iter().map(|node| node.key).zip(counts).collect();
    }

    fn find_unlisted_files(&mut self, site: &WholeSite, listed: &ListedPages) {
        let is_wanted = self.site.is_whole
            && site.has_every_url
            && self.job.needs(Evidence::UnlistedPages)
            && !self.job.progress.is_interrupted();
        if is_wanted
            && let Some(unlisted) = UnlistedPages::find(
                &self.files,
                &site.mount,
                &self.requests,
                listed,
                &self.site.copies,
            )
        {
            self.add_facts(site.first_file, unlisted.share());
            for url in unlisted.urls {
                self.add_facts(listed.file_for(&url), [FactKind::UnlistedPage(url)]);
            }
        }
    }
}
