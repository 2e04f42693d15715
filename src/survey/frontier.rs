//! The linked URLs that wait for a request. It keeps no more of them than could be requested, so
//! memory follows `--max-pages` and not the links that were seen.

use std::collections::VecDeque;

use super::families::Families;
use super::family::{Classifier, Family};
use super::link_policy::LinkPolicy;
use super::nesting::repeated_link;
use crate::pages::{EndlessLink, PageId, Skip, Survey};

/// However low `--max-pages` is, this many links of each sort are kept.
const LEAST_ROOM: usize = 10_000;
/// Links are requested in waves of this size, so that an endless link is noticed before it uses up
/// `--max-pages`.
const WAVE_SIZE: usize = 256;
const MOST_ENDLESS_LINKS: usize = 200;

/// File extensions that never belong to a page.
const DOWNLOADS: &str = "7z apk atom avi avif bmp bz2 css csv deb dmg doc docx eot epub exe gif gz ico ics \
    iso jpeg jpg m4a mov mp3 mp4 msi odp ods odt ogg otf pdf png ppt pptx rar rpm rss svg tar tgz tif tiff \
    ttf txt wav webm webp whl woff woff2 xls xlsx xml xz zip";

#[derive(Default)]
pub struct Frontier {
    policy: LinkPolicy,
    classifier: Classifier,
    /// The most links that may wait in the ordinary queue, or in one family.
    room: usize,
    ordinary: VecDeque<PageId>,
    pub families: Families,
    /// How many links were kept that are not to be requested, for the table of pages and for
    /// counts.
    kept_unrequested: usize,
    pub has_dropped_unrequested: bool,
    pub has_dropped_ordinary: bool,
}

/// What becomes of a link to a URL that was not met before.
pub enum Admission {
    Ordinary,
    InFamily(Family),
    /// Not to be requested. There is no `Skip` when robots.txt blocks the URL, or when only one
    /// step is followed and the URL cannot be an omitted page.
    Unrequested(Option<Skip>),
}

impl Frontier {
    /// `limit` is the most unlisted URLs that may be requested.
    pub fn prepare(&mut self, policy: LinkPolicy, limit: usize) {
        self.policy = policy;
        self.room = limit.max(LEAST_ROOM);
    }

    /// `None` when the link from `source` to this unlisted path and query is not kept.
    pub fn admit(
        &mut self,
        path_and_query: &str,
        source: PageId,
        survey: &mut Survey,
    ) -> Option<Admission> {
        if is_download(path_and_query) {
            return None;
        }
        note_endless_link(path_and_query, source, survey);
        let admission = self.classify(path_and_query, source, survey);
        let has_room = match &admission {
            Admission::Ordinary => self.ordinary.len() < self.room,
            Admission::InFamily(family) => self.families.has_room_for(family, self.room),
            Admission::Unrequested(_) => self.kept_unrequested < self.room.saturating_mul(10),
        };
        self.has_dropped_ordinary |= !has_room && matches!(admission, Admission::Ordinary);
        self.has_dropped_unrequested |= !has_room && matches!(admission, Admission::Unrequested(_));
        has_room.then_some(admission)
    }

    fn classify(&self, path_and_query: &str, source: PageId, survey: &Survey) -> Admission {
        if survey.is_made_by_endless_link(path_and_query, source) {
            return Admission::Unrequested(Some(Skip::EndlessLink));
        }
        let skip = self.policy.reason_to_skip(path_and_query);
        // A single step only looks for omitted pages, so it skips URLs that cannot be omitted.
        let cannot_be_omitted = || {
            survey.listed.is_filtered_view(path_and_query)
                || survey.listed.has_alias_of(path_and_query)
                || survey.optional_pages.need_not_be_listed(path_and_query, None)
        };
        if skip.is_some()
            || survey.blocks(path_and_query)
            || (!survey.is_crawl && cannot_be_omitted())
        {
            return Admission::Unrequested(skip);
        }
        self.classifier
            .family_of(path_and_query, survey)
            .map_or(Admission::Ordinary, Admission::InFamily)
    }

    pub fn add(&mut self, page: PageId, admission: Admission, survey: &mut Survey) {
        let path_and_query = survey.pages.path_and_query(page);
        match admission {
            // The path repeats a segment. Request it first, to learn early if the link is endless.
            Admission::Ordinary if repeated_link(path_and_query, 2).is_some() => {
                self.ordinary.push_front(page)
            }
            Admission::Ordinary => self.ordinary.push_back(page),
            Admission::InFamily(family) => {
                self.classifier.remember(path_and_query);
                self.families.add(family, page);
            }
            Admission::Unrequested(skip) => {
                self.kept_unrequested += 1;
                survey.pages[page].skipped = skip;
            }
        }
    }

    /// Whether the page may be one in its own right, and not one of a family.
    pub fn is_ordinary(&self, page: PageId, survey: &Survey) -> bool {
        survey.is_listed(page)
            || self.classifier.family_of(survey.pages.path_and_query(page), survey).is_none()
    }

    pub fn next_wave(&mut self) -> Vec<PageId> {
        self.ordinary.drain(..WAVE_SIZE.min(self.ordinary.len())).collect()
    }
}

/// Records a link as endless when it appears a fourth time in a path. Three times may be real, as
/// for the state, county and city of New York.
fn note_endless_link(path_and_query: &str, source: PageId, survey: &mut Survey) {
    let path = path_and_query.split_once('?').map_or(path_and_query, |(path, _)| path);
    let Some(link) = repeated_link(path, 4) else { return };
    if survey.is_listed(source)
        || repeated_link(survey.pages.path_and_query(source), 3).is_none()
        || survey.is_made_by_endless_link(path_and_query, source)
        || survey.endless_links.len() == MOST_ENDLESS_LINKS
    {
        return;
    }
    let base = survey.base_path();
    let mut endless = EndlessLink { link: link.into(), source, example: path.into() };
    let is_real = |&page: &PageId| {
        let leads_to_page = |earlier: PageId| {
            endless.leads(
                survey.pages.path_and_query(earlier),
                survey.pages.path_and_query(page),
                base,
            )
        };
        survey.is_listed(page) || !survey.link_trail(page).any(leads_to_page)
    };
    endless.source = survey.link_trail(source).find(is_real).unwrap_or(source);
    survey.endless_links.push(endless);
}

fn is_download(path_and_query: &str) -> bool {
    let path = path_and_query.split_once('?').map_or(path_and_query, |(path, _)| path);
    path.rsplit_once('.').is_some_and(|(_, extension)| {
        DOWNLOADS.split_whitespace().any(|known| known.eq_ignore_ascii_case(extension))
    })
}
