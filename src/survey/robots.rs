//! Which robots.txt a survey obeys.

use std::sync::Arc;

use crate::diagnostic::{CoverageLog, Gap};
use crate::fetch::names::ROBOTS;
use crate::fetch::{Mount, RobotsTxt, read_robots};
use crate::model::{Engine, Robots};
use crate::source::FileId;
use crate::value::url::Address;

#[derive(Default)]
pub struct SiteRobots {
    /// The rules that search engines will meet.
    pub published: Option<Arc<Robots>>,
    /// A staging server's rules, if the site has other rules. They only limit our requests.
    pub of_staging: Option<Arc<Robots>>,
    pub named_sitemaps: Vec<Address>,
    /// Whether robots.txt could not be read. It may forbid anything, so nothing is crawled.
    pub is_unknown: bool,
    pub coverage: CoverageLog,
}

/// What loading a site's sitemaps showed of its robots.txt.
pub enum LoadedRobots {
    NotLookedFor,
    BesidePages(RobotsTxt),
    /// The pages are in another folder or on another server, which may have its own.
    ApartFromPages(RobotsTxt),
}

impl SiteRobots {
    /// `pages` is where the site's pages are, as its host serves them.
    pub fn new(loaded: LoadedRobots, pages: &Mount, engines: &[Engine]) -> Self {
        let mut robots = Self::default();
        let (own, beside_pages) = match loaded {
            LoadedRobots::NotLookedFor => (read(pages, engines, &mut robots.coverage), None),
            LoadedRobots::BesidePages(own) => (own, None),
            LoadedRobots::ApartFromPages(own) => {
                (own, Some(read(pages, engines, &mut robots.coverage)))
            }
        };
        let beside_pages = beside_pages.unwrap_or_default();
        if own.rules.is_none() && beside_pages.rules.is_some() {
            robots.coverage.assume(format!(
                "Took the robots.txt of {} for the site's own, since there is none beside the sitemaps",
                pages.place.name(&pages.root)
            ));
            robots.published = beside_pages.rules;
        } else {
            robots.published = own.rules;
            robots.of_staging = beside_pages.rules;
        }
        robots.named_sitemaps = [own.sitemaps, beside_pages.sitemaps].concat();
        robots.is_unknown = own.is_unknown || beside_pages.is_unknown;
        robots
    }

    /// The seconds that the server of the pages asks for between requests.
    pub fn crawl_delay(&self) -> Option<f64> {
        self.of_staging.as_ref().or(self.published.as_ref())?.crawl_delay
    }
}

fn read(pages: &Mount, engines: &[Engine], coverage: &mut CoverageLog) -> RobotsTxt {
    let Some(url) = url_of_robots(pages) else { return RobotsTxt::default() };
    match read_robots(pages, &url) {
        Ok(parsed) => {
            log::debug!("obeying {url}, which stands beside the pages");
            RobotsTxt::new(parsed.document(), FileId::new(&pages.place.name(&url)), engines, pages)
        }
        Err(error) => {
            let file = RobotsTxt::of_failure(&error);
            if file.is_unknown {
                coverage.note(Gap::Skipped, url.as_str(), &error.cause);
            }
            file
        }
    }
}

/// Only the robots.txt at the root of a host counts. `None` when the place lacks that root.
fn url_of_robots(pages: &Mount) -> Option<Address> {
    let site_path = pages.address.as_ref()?.path();
    if site_path == "/" {
        return Some(pages.below(ROBOTS));
    }
    let has_top = pages.place.kind().is_server() && pages.root.path() == site_path;
    has_top.then(|| pages.root.with_path_and_query(&format!("/{ROBOTS}")))
}
