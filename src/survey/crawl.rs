//! Requests the URLs that pages name and no sitemap lists, within `--max-pages` and robots.txt.

use itertools::Itertools;

use super::plan::{Follow, Plan};
use super::requests::Requests;
use crate::diagnostic::{CoverageLog, Gap};
use crate::fetch::Want;
use crate::model::limits::LINK_BYTES;
use crate::model::{FetchErrorKind, Robots};
use crate::pages::{MOST_HOPS, Page, PageId};
use crate::source::{count, thousands};
use crate::value::url::Address;

/// How many unlisted URLs are requested from a server by default, in one step and in a crawl.
const MOST_IN_A_STEP: usize = 200;
const MOST_IN_A_CRAWL: usize = 10_000;

/// A link to one of these is known to lead to no page.
const DOWNLOADS: &str = "7z apk atom avi avif bmp bz2 css csv deb dmg doc docx eot epub exe gif gz ico ics \
    iso jpeg jpg m4a mov mp3 mp4 msi odp ods odt ogg otf pdf png ppt pptx rar rpm rss svg tar tgz tif tiff \
    ttf txt wav webm webp whl woff woff2 xls xlsx xml xz zip";

pub struct Crawl<'a, 'r> {
    pub requests: &'a mut Requests<'r>,
    pub address: &'a Address,
    pub further_origins: &'a [Address],
    pub staging_robots: Option<&'a Robots>,
    /// How many unlisted URLs have been requested, and how many may be.
    pub requested: &'a mut usize,
    pub limit: usize,
}

pub fn limit(plan: &Plan, is_server: bool) -> usize {
    plan.most_unlisted.unwrap_or(match (is_server, plan.links) {
        (false, _) => usize::MAX,
        (true, Follow::ToTheEnd) => MOST_IN_A_CRAWL,
        (true, _) => MOST_IN_A_STEP,
    })
}

impl Crawl<'_, '_> {
    /// Requests the home page, the canonicals and alternates of the plan's pages, and then what
    /// links lead to.
    pub fn run(mut self, plan: &Plan, coverage: &mut CoverageLog) {
        let address = self.address;
        if self.requests.graph.is_some() {
            self.request(vec![address.clone()], |url| url.below(address).is_some());
        }
        if let Some(graph) = &mut self.requests.graph {
            graph.reads_links = plan.links == Follow::ToTheEnd;
        }
        if plan.follows_canonicals {
            let origins = [address].into_iter().chain(self.further_origins).collect_vec();
            let is_named = |url: &Address| origins.iter().any(|named| named.origin.is(&url.origin));
            self.request(self.canonicals_and_alternates(plan), is_named);
        }
        if self.requests.graph.is_some() {
            self.follow_links();
        }
        self.note_gaps(coverage);
    }

    /// The unlisted ones, in the order of the plan.
    fn canonicals_and_alternates(&self, plan: &Plan) -> Vec<Address> {
        let survey = &self.requests.survey;
        let directives =
            plan.pages.iter().filter_map(|(key, _)| Some(survey.record(*key)?.directives()));
        directives
            .flat_map(|directives| directives.alternates().iter().chain(&directives.canonicals))
            .filter(|link| !survey.listed.contains(link.key))
            .unique_by(|link| link.key)
            .filter_map(|link| link.address())
            .collect()
    }

    /// Requests the URLs, and where they redirect as far as `may_request` allows.
    fn request(&mut self, mut urls: Vec<Address>, may_request: impl Fn(&Address) -> bool) {
        for _ in 0..=MOST_HOPS {
            urls.retain(&may_request);
            let mut wave = self.requests.new_requests(urls);
            wave.retain(|(page, _)| self.passes_robots(*page));
            let allowance = self.limit.saturating_sub(*self.requested);
            self.requests.survey.is_cut_short |= wave.len() > allowance;
            wave.truncate(allowance);
            *self.requested += wave.len();
            self.requests.progress.expect(wave.len());
            urls = self.requests.send(&wave, Want::PAGE);
        }
    }

    /// A page that only a staging server forbids is recorded as unknown: engines will still see it.
    fn passes_robots(&mut self, page: PageId) -> bool {
        let survey = &mut *self.requests.survey;
        if survey.is_blocked(page) {
            return false;
        }
        let is_forbidden =
            self.staging_robots.is_some_and(|rules| survey.is_blocked_by(rules, page));
        if is_forbidden {
            let cause = "the robots.txt beside the pages forbids a request for it";
            survey.pages[page].record = Some(FetchErrorKind::Unknown.because(cause).into());
        }
        !is_forbidden
    }

    /// Requests each linked URL, and then those that the responses add.
    fn follow_links(&mut self) {
        let address = self.address;
        let mut known = 0;
        while known < self.requests.survey.pages.len() {
            let pages = &self.requests.survey.pages;
            let wanted = pages.iter_from(known).filter(|(_, page)| self.is_wanted(page));
            let wanted = wanted.map(|(id, _)| id).collect_vec();
            known = pages.len();
            let urls = wanted.iter().map(|&page| pages.url(page)).collect();
            self.request(urls, |url| url.below(address).is_some());
            self.follow_aliases(&wanted);
        }
    }

    /// A single step only looks for omitted pages, and so spares the URLs that cannot be one.
    fn is_wanted(&self, page: &Page) -> bool {
        let (survey, tail) = (&self.requests.survey, &*page.tail);
        let is_spared = || {
            survey.listed.has_alias_of(tail)
                || survey.listed.is_filtered_view(tail)
                || survey.optional_pages.need_not_be_listed(tail, None)
        };
        page.links.is_linked
            && page.record.is_none()
            && !is_download(tail)
            && (survey.is_crawl || !is_spared())
    }

    /// A page that is linked as `/a` and calls itself `/a/` is that page.
    fn follow_aliases(&mut self, requested: &[PageId]) {
        let Requests { graph: Some(graph), survey, .. } = &mut *self.requests else { return };
        let mut aliases = Vec::new();
        for &page in requested {
            let Page { record, tail, .. } = &survey.pages[page];
            if let Some([canonical]) = record.as_ref().map(|own| &own.directives().canonicals[..])
                && let Some(canonical) = canonical.address()
                && canonical.below(self.address).is_some()
                && survey.listed.alias(&canonical.normal_tail()) == survey.listed.alias(tail)
            {
                graph.add_redirect(page, &canonical, &mut survey.pages);
                aliases.push(canonical);
            }
        }
        self.request(aliases, |_| true);
    }

    fn note_gaps(&self, coverage: &mut CoverageLog) {
        let survey = &self.requests.survey;
        let requested = count(self.limit, "unlisted URL");
        if survey.is_cut_short && survey.is_crawl {
            let reason = format!(
                "the crawl stopped after {requested}, so no page is called an orphan; raise \
                 `--max-pages`, or keep endless paths out in robots.txt"
            );
            coverage.note(Gap::Links, self.address.as_str(), &reason);
        } else if survey.is_cut_short {
            let reason = format!(
                "links were followed to only {requested}, so more pages may be missing from the \
                 sitemap; `--crawl` follows the rest"
            );
            coverage.note(Gap::Aside, self.address.as_str(), &reason);
        }
        if survey.is_crawl && survey.home.is_some_and(|home| survey.is_blocked(home)) {
            let reason = "robots.txt blocks the home page, so the crawl could not start there";
            coverage.note(Gap::Links, self.address.as_str(), reason);
        }
        if let Some(overlong @ [(first, _), ..]) =
            self.requests.graph.as_ref().map(|graph| &graph.overlong_links[..])
        {
            let reason = format!(
                "skipped {} of over {} characters once encoded, starting on this page; a `base` counts as one",
                count(overlong.iter().map(|(_, links)| links).sum(), "link"),
                thousands(LINK_BYTES)
            );
            coverage.note(Gap::Aside, survey.pages.url(*first).as_str(), &reason);
        }
        let mut unread = survey.unread_linked_pages();
        if let Some((page, cause)) = unread.next() {
            let others = match unread.count() {
                0 => String::new(),
                others => format!(", and {} more linked pages are unread", thousands(others)),
            };
            let reason = format!("it is linked but not listed, and {cause}{others}");
            let gap = if survey.is_crawl { Gap::Links } else { Gap::Aside };
            coverage.note(gap, survey.pages.url(page).as_str(), &reason);
        }
    }
}

fn is_download(tail: &str) -> bool {
    let path = tail.split_once('?').map_or(tail, |(path, _)| path);
    path.rsplit_once('.').is_some_and(|(_, extension)| {
        DOWNLOADS.split_whitespace().any(|known| known.eq_ignore_ascii_case(extension))
    })
}
