//! Settles the date of each listed page, and records it in the history.

use crate::pages::Body;
use std::sync::Arc;

use foldhash::HashMap;

use super::History;
use crate::Error;
use crate::diagnostic::{CoverageLog, Gap};
use crate::model::{FileFormat, Node};
use crate::pages::{Change, Previous, PreviousRelease, SincePrevious, Survey, TrueDate};
use crate::site::{self, FoundSite, Input, Job, Overlap, Sitemap, Surveyed};
use crate::survey::Surveyors;
use crate::value::date::{Date, as_w3c};
use crate::value::url::UrlKey;

pub struct Dates {
    pub history: History,
    pub tally: Tally,
    pub coverage: CoverageLog,
    pub(super) sites: Vec<FoundSite>,
    pub(super) pages: HashMap<UrlKey, Settled>,
    /// Each sitemap, by the key of the URL that its place has for it.
    pub(super) files: HashMap<UrlKey, Entries>,
    is_first_run: bool,
    now: i64,
}

/// The `lastmod` that the entries of a page are to have.
pub(super) enum Settled {
    LeftAlone,
    Date(Box<str>),
    NoDate,
}

/// What a sitemap lists, as far as the date in an index depends on it.
pub(super) enum Entries {
    /// The latest date of its pages, as a timestamp and as written.
    Pages(Option<(i64, Box<str>)>),
    Sitemaps(Vec<UrlKey>),
}

/// The listed pages, by what became of them.
#[derive(Default)]
pub struct Tally {
    pub unchanged: usize,
    /// Pages that differ for a reason other than an edit, or have nothing to be compared with.
    pub unclear: usize,
    pub changed: usize,
    pub new: usize,
    /// Pages that are missing, redirect, or could not be read.
    pub unread: usize,
    /// Pages that are not HTML, are an app's empty shell, or were cut off.
    pub without_content: usize,
}

impl Dates {
    /// `history` is `None` on the first run, and `name` is what the user calls it.
    pub fn settle(
        input: &Input,
        job: &Job,
        history: Option<History>,
        name: &str,
    ) -> Result<Self, Error> {
        let release =
            Arc::new(history.as_ref().map(|history| history.as_release(name)).unwrap_or_default());
        let mut job = Job { purpose: site::Purpose::List, ..job.clone() };
        job.pages.get_or_insert_default().previous = Some(release.clone());
        let discovery = site::discover(std::slice::from_ref(input), job.settings);
        let mut dates = Self {
            is_first_run: history.is_none(),
            history: history.unwrap_or_default(),
            tally: Tally::default(),
            coverage: discovery.errors().into(),
            sites: Vec::new(),
            pages: HashMap::default(),
            files: HashMap::default(),
            now: job.now,
        };
        let sites = discovery.sites;
        let analyses = site::analyse(&sites, &job);
        let mut surveys = Vec::new();
        for (site, (analysis, coverage)) in sites.iter().zip(&analyses) {
            let mut surveyed = site::survey(site, analysis, &job, &mut Surveyors::default());
            dates.coverage.append(coverage.clone());
            dates.coverage.append(std::mem::take(&mut surveyed.coverage));
            surveys.push(surveyed);
        }
        if let Some(error) = job.interruption().or(dates.coverage.errors.first().cloned()) {
            return Err(error);
        }
        let (compared, overlap) = dates.compare(&surveys, &release);
        for sitemap in site::load(&sites, &job).flatten() {
            dates.add(&sitemap, &sites[sitemap.site], compared[sitemap.site]);
        }
        dates.require_a_page(input)?;
        if !dates.is_first_run {
            overlap.require_same_site(&release)?;
        }
        drop(surveys);
        Ok(Self { sites, ..dates })
    }

    /// Compares each site that has a survey with the history. Also gives how much the two overlap.
    fn compare<'a>(
        &mut self,
        surveys: &'a [Surveyed],
        release: &'a PreviousRelease,
    ) -> (Vec<Option<SitePages<'a>>>, Overlap) {
        let mut overlap = Overlap::default();
        let mut compare = |surveyed: &'a Surveyed| {
            let survey = surveyed.survey()?;
            let (previous, site_overlap) = site::compare_with_previous(
                surveyed.chosen_urls(),
                survey,
                release,
                &mut self.coverage,
            );
            overlap = overlap.and(site_overlap);
            if let Some(address) = survey.address.as_ref().filter(|_| previous.has_new_theme) {
                self.history.forget_content_below(address);
            }
            Some(SitePages { survey, previous })
        };
        (surveys.iter().map(&mut compare).collect(), overlap)
    }

    fn require_a_page(&self, input: &Input) -> Result<(), Error> {
        let Tally { unchanged, unclear, changed, new, unread, without_content } = self.tally;
        if unchanged + unclear + changed + new > 0 {
            return Ok(());
        }
        let gap = self
            .coverage
            .not_checked
            .iter()
            .find(|item| item.gap == Gap::Page || item.gap.hides_urls());
        let cause = match gap {
            Some(gap) => format!("not one listed page could be read\n  {}: {}", gap.target, gap.reason),
            None if unread + without_content == 0 => "it has no XML sitemap that lists a page".into(),
            None => "no listed page has content there; if a server renders the pages, pass `--pages-from`".into(),
        };
        Err(Error::cannot("write dates in", input.place.name(&input.root), cause))
    }

    fn add(&mut self, sitemap: &Sitemap, site: &FoundSite, compared: Option<SitePages>) {
        let document = sitemap.parsed.document();
        let entries = match document.format {
            FileFormat::Index => {
                Entries::Sitemaps(document.locs().filter_map(|loc| shard_key(loc, site)).collect())
            }
            FileFormat::UrlSet => {
                document.entries().for_each(|entry| self.add_entry(entry, compared));
                let written = document.entries().filter_map(|entry| self.date_of(entry));
                let dates =
                    written.filter_map(|text| Some((Date::parse(text).ok()?.timestamp, text)));
                Entries::Pages(dates.max().map(|(time, text)| (time, text.into())))
            }
            _ => return,
        };
        self.files.insert(sitemap.url.key(), entries);
    }

    /// The `lastmod` that an entry is to have.
    pub(super) fn date_of<'a>(&'a self, entry: Node<'a>) -> Option<&'a str> {
        match entry.loc().and_then(Node::request_key).and_then(|key| self.pages.get(&key)) {
            Some(Settled::Date(text)) => Some(text),
            Some(Settled::NoDate) => None,
            Some(Settled::LeftAlone) | None => entry.lastmod().map(Node::text),
        }
    }

    /// If a page is listed more than once, its first entry decides the date for all.
    fn add_entry(&mut self, entry: Node, compared: Option<SitePages>) {
        let Some((loc, key)) = entry.loc().and_then(|loc| Some((loc, loc.request_key()?))) else {
            return;
        };
        let Some(SitePages { survey, previous }) =
            compared.filter(|_| !self.pages.contains_key(&key))
        else {
            return;
        };
        let content = survey.content(key);
        let before = previous.release.pages.get(&key);
        let has_responded = survey.body(key).is_some_and(|body| body != Body::Empty);
        let since = match (content.current, before) {
            (Some(_), Some(before)) => {
                Some(previous.since(key, content).unwrap_or(before.since(Change::Unclear)))
            }
            (Some(_), None) => Some(SincePrevious::NEW_PAGE).filter(|_| !self.is_first_run),
            (None, Some(before)) if !has_responded => Some(before.since(Change::Unclear)),
            (None, _) => None,
        };
        let tally = &mut self.tally;
        let change = since.as_ref().map(|since| since.change);
        match (content.current, before, change) {
            (None, ..) if has_responded => tally.without_content += 1,
            (None, ..) => tally.unread += 1,
            (_, None, _) => tally.new += 1,
            (.., Some(Change::Changed)) => tally.changed += 1,
            (.., Some(Change::Unclear)) => tally.unclear += 1,
            _ => tally.unchanged += 1,
        }

        let generated = entry.lastmod().filter(|lastmod| lastmod.date().is_some());
        let true_date =
            since.map(|since| since.true_date(generated.and_then(Node::date), self.now));
        let settled = match (true_date.unwrap_or(TrueDate::Generated), generated) {
            (TrueDate::Previous(text), _) => Settled::Date(text.into()),
            (TrueDate::Now, _) => Settled::Date(as_w3c(self.now).into()),
            (TrueDate::Unknown, _) => Settled::NoDate,
            (TrueDate::Generated, Some(lastmod)) => Settled::Date(lastmod.text().into()),
            (TrueDate::Generated, None) => Settled::LeftAlone,
        };
        // The change may be a new theme and not an edit. The next full build will show which, and
        // needs the earlier date, so leave the history as it is.
        let is_in_doubt =
            previous.may_have_new_theme && before.is_some() && change == Some(Change::Changed);
        if is_in_doubt {
            self.coverage.assume("Did not record the changes: too few of the history's pages were built to tell an edit from a new theme (if the others are gone for good, delete their rows)".into());
        } else if content.current.is_some() || before.is_none() {
            let date = if let Settled::Date(text) = &settled { Some(&**text) } else { None };
            self.history.record(key, loc.text(), date, content.current);
        }
        self.pages.insert(key, settled);
    }
}

/// What one site's pages hold now, and held before.
#[derive(Clone, Copy)]
struct SitePages<'a> {
    survey: &'a Survey,
    previous: Previous<'a>,
}

/// The key, in the site's place, of the sitemap that an index names.
pub(super) fn shard_key(loc: Node, site: &FoundSite) -> Option<UrlKey> {
    Some(site.mount.locate(&loc.address()?).ok()?.key())
}
