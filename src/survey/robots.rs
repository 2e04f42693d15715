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
    /// Those of a staging server, when the site has its own. They only limit our requests.
    pub of_staging: Option<Arc<Robots>>,
    pub named_sitemaps: Vec<Address>,
    /// While robots.txt may forbid anything, no URL is requested that only a page names.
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
        match loaded {
            LoadedRobots::NotLookedFor => robots.read(pages, engines),
            LoadedRobots::BesidePages(own) => robots.add(own),
            LoadedRobots::ApartFromPages(own) => {
                robots.add(own);
                robots.read(pages, engines);
            }
        }
        robots
    }

    fn add(&mut self, file: RobotsTxt) {
        match self.published {
            None => self.published = file.rules,
            Some(_) => self.of_staging = file.rules,
        }
        self.named_sitemaps.extend(file.sitemaps);
        self.is_unknown |= file.is_unknown;
    }

    fn read(&mut self, pages: &Mount, engines: &[Engine]) {
        let Some(url) = url_of_robots(pages) else { return };
        match read_robots(pages, &url) {
            Ok(parsed) => {
                log::debug!("obeying {url}, which stands beside the pages");
                let file = FileId::new(&pages.place.name(&url));
                self.add(RobotsTxt::new(parsed.document(), file, engines, pages));
            }
            Err(error) => {
                let file = RobotsTxt::of_failure(&error);
                if file.is_unknown {
                    self.coverage.note(Gap::Aside, url.as_str(), &error.cause);
                }
                self.add(file);
            }
        }
    }
}

/// Only the robots.txt at the top of a host counts. `None` when the place does not have that top.
fn url_of_robots(pages: &Mount) -> Option<Address> {
    let site_path = pages.address.as_ref()?.path();
    if site_path == "/" {
        return Some(pages.below(ROBOTS));
    }
    let has_top = pages.place.kind().is_server() && pages.root.path() == site_path;
    has_top.then(|| pages.root.with_tail(&format!("/{ROBOTS}")))
}
