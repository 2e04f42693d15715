//! Whether a listed URL is kept, dropped, or replaced by another.

use crate::pages::{Exclusion, MOST_HOPS, MeantPage, PageId, Survey, Verdict, path_and_query_of};
use crate::value::url::Address;
use foldhash::HashMap;

/// Each variant holds the reason that the tally shows.
pub enum Fate {
    Kept(&'static str),
    Dropped(&'static str),
    Replaced(&'static str, Address),
}

pub const KEPT_DESPITE_CANONICAL: &str = "with a faulty canonical";
pub const REPLACED_DESPITE_CANONICAL: &str = "by where they redirect, which has a faulty canonical";
const UNCHECKED: Fate = Fate::Kept("could not be checked");

pub struct Fates<'a> {
    pub survey: &'a Survey,
    pub meant: HashMap<PageId, MeantPage>,
}

impl Fates<'_> {
    pub fn of(&self, url: &Address) -> Fate {
        let survey = self.survey;
        let Some(page) = survey.pages.id(url.key()) else { return UNCHECKED };
        if let Some(meant) = self.meant.get(&page).filter(|meant| meant.difference.is_some()) {
            return Fate::Replaced(
                "by the page that was meant",
                url.with_path_and_query(&meant.path_and_query),
            );
        }
        match survey.verdict(page) {
            _ if survey.is_blocked(page) => Fate::Dropped("blocked by robots.txt"),
            Verdict::Indexable => Fate::Kept("indexable"),
            Verdict::Failing(_) => Fate::Kept("failing, perhaps only for now"),
            Verdict::Unknown(_) => UNCHECKED,
            Verdict::Missing(_) | Verdict::Excluded(Exclusion::Soft404) => Fate::Dropped("missing"),
            Verdict::Excluded(Exclusion::Blocked) => Fate::Dropped("blocked by robots.txt"),
            Verdict::Excluded(Exclusion::Noindex) => Fate::Dropped("marked noindex"),
            Verdict::Excluded(Exclusion::Empty) => Fate::Dropped("empty"),
            Verdict::Excluded(Exclusion::Sitemap) => Fate::Dropped("a sitemap, and no page"),
            Verdict::Redirect => follow(page, "by where they redirect", survey),
            Verdict::Excluded(Exclusion::NonCanonical) => {
                follow(page, "by their canonical URL", survey)
            }
        }
    }

    pub fn is_listed(&self, url: &Address) -> bool {
        self.survey.listed.contains(url.key())
    }

    pub fn are_aliases(&self, one: &Address, other: &Address) -> bool {
        let alias = |url: &Address| self.survey.listed.alias(path_and_query_of(url.as_str()));
        alias(one) == alias(other)
    }
}

/// Follows redirects and canonicals to the page that can stand in the sitemap.
fn follow(start: PageId, reason: &'static str, survey: &Survey) -> Fate {
    let mut page = start;
    // The first page on the way that is not a redirect. If its canonical leads nowhere, we list
    // this page: the canonical is what needs fixing.
    let mut with_content = None;
    for _ in 0..=MOST_HOPS {
        let Some(record) = &survey.pages[page].record else { break };
        let next = match (record.hop(), &record.directives().canonicals[..]) {
            // A temporary redirect that adds a query probably leads to a login page.
            (Some(hop), _)
                if hop.is_permanent == Some(false)
                    && hop.location.has_query()
                    && !survey.pages.path_and_query(page).contains('?') =>
            {
                return UNCHECKED;
            }
            (Some(hop), _) => Some(hop.location.clone()),
            (None, canonicals) => {
                with_content.get_or_insert(page);
                canonicals.first().filter(|_| canonicals.len() == 1).and_then(|link| link.address())
            }
        };
        let Some(next) = next else { break };
        if let Some(site) = survey.address.as_ref().filter(|site| next.below(site).is_none()) {
            let is_misspelled =
                next.origin.is_alias_of(&site.origin) || !next.origin.is_on_public_web();
            if is_misspelled && with_content.is_some() {
                break;
            }
            return Fate::Dropped("leading to another site");
        }
        let Some(next_page) = survey.pages.id(next.key()) else { return UNCHECKED };
        page = next_page;
        match survey.verdict(page) {
            Verdict::Indexable => return Fate::Replaced(reason, next),
            Verdict::Failing(_) | Verdict::Unknown(_) => return UNCHECKED,
            Verdict::Redirect | Verdict::Excluded(Exclusion::NonCanonical) => {}
            Verdict::Missing(_) | Verdict::Excluded(Exclusion::Soft404) => break,
            Verdict::Excluded(_) => {
                return Fate::Dropped("leading to a page that cannot be indexed");
            }
        }
    }
    match with_content {
        Some(page) if page == start => Fate::Kept(KEPT_DESPITE_CANONICAL),
        Some(page) => Fate::Replaced(REPLACED_DESPITE_CANONICAL, survey.pages.url(page)),
        None => Fate::Dropped("redirecting to no page"),
    }
}
