//! A site before it is read: where it is, and the files to start from.

use rayon::prelude::*;

use super::infer;
use crate::config::Settings;
use crate::diagnostic::CoverageLog;
use crate::fetch::names::{self, ROBOTS, USUAL_NAMES};
use crate::fetch::{Mount, Need};
use crate::parse;
use crate::value::url::Address;

/// A site's files, which are checked against each other. Their URLs are those of the place (the
/// folder or server), not the public ones.
pub struct FoundSite {
    /// Its index among the sites of its run.
    pub number: usize,
    /// The index of the input that it was found in.
    pub input: usize,
    /// What was assumed, or could not be seen, on the way to it.
    pub coverage: CoverageLog,
    pub mount: Mount,
    pub is_address_given: bool,
    /// Whether it is a server, or a folder that was found to hold pages.
    pub has_pages: bool,
    pub robots: Option<Address>,
    /// Whether all the site's sitemaps are to be read, not only those that the user named.
    pub needs_all_sitemaps: bool,
    /// The sitemaps to start from.
    pub seeds: Vec<(Address, FoundBy)>,
    pub further_origins: Vec<Address>,
    /// Goes before a file's path below the root, to tell it from same-named files of other sites.
    pub prefix: String,
    /// The folders in it that only repeat it, as a preview does.
    pub copies: Vec<String>,
}

/// How a file came to be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FoundBy {
    /// The user named it.
    Given,
    /// An index or robots.txt names it.
    Named,
    /// It has, or might have, a name that sitemaps usually have.
    UsualName,
    /// It has `sitemap` somewhere in its name.
    Searched,
}

impl FoundBy {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Given => "was given",
            Self::Named => "an index or robots.txt names",
            Self::UsualName => "has a name that sitemaps usually have",
            Self::Searched => "has `sitemap` in its name",
        }
    }

    pub fn is_by_name(self) -> bool {
        matches!(self, Self::UsualName | Self::Searched)
    }
}

impl FoundSite {
    pub fn in_folder(
        mut mount: Mount,
        robots: Option<Address>,
        seeds: Vec<(Address, FoundBy)>,
        settings: &Settings,
    ) -> Self {
        let (mut seeds, others): (Vec<_>, Vec<_>) =
            seeds.into_par_iter().partition(|(url, _)| is_index(&mount, url));
        let in_root =
            seeds.iter().chain(&others).next().filter(|(url, _)| url.folder() == mount.root);
        let overridden = in_root.and_then(|(url, _)| settings.base_url_of(&mount.place.name(url)));
        let given = overridden.or(settings.base_url.as_ref());
        let indexes = seeds.iter().map(|(url, _)| url);
        mount.address =
            given.cloned().or_else(|| infer::from_sitemaps(&mount, robots.as_ref(), indexes));
        seeds.extend(others);
        Self {
            number: 0,
            input: 0,
            coverage: CoverageLog::default(),
            mount,
            is_address_given: given.is_some(),
            has_pages: false,
            robots,
            needs_all_sitemaps: false,
            seeds,
            further_origins: Vec::new(),
            prefix: String::new(),
            copies: Vec::new(),
        }
    }

    /// The mount's root is still the URL that the user gave.
    pub fn on_server(mut mount: Mount, further_origins: Vec<Address>, settings: &Settings) -> Self {
        let url = mount.root;
        let needs_all_sitemaps = names::is_site_url(&url);
        mount.root = match url.join("/") {
            _ if names::split(url.path()).1.eq_ignore_ascii_case(ROBOTS) => url.folder(),
            _ if needs_all_sitemaps => url.clone().into_folder(),
            // A sitemap's own URL does not say where the site starts, unless the address does.
            Some(top) if settings.base_url.as_ref().is_none_or(|base| base.path() == "/") => top,
            _ => settings
                .base_url
                .iter()
                .find_map(|base| url.join(base.path()).filter(|root| url.below(root).is_some()))
                .unwrap_or_else(|| url.folder()),
        };
        mount.address = Some(settings.base_url.as_ref().unwrap_or(&mount.root).clone());
        let guesses = || {
            USUAL_NAMES
                .iter()
                .chain([&names::WORDPRESS_INDEX_QUERY])
                .map(|name| (mount.below(name), FoundBy::UsualName))
                .collect()
        };
        let seeds = if needs_all_sitemaps { guesses() } else { vec![(url, FoundBy::Given)] };
        let robots = mount.root.join(&format!("/{ROBOTS}"));
        Self {
            number: 0,
            input: 0,
            coverage: CoverageLog::default(),
            mount,
            is_address_given: true,
            has_pages: true,
            robots,
            needs_all_sitemaps,
            seeds,
            further_origins,
            prefix: String::new(),
            copies: Vec::new(),
        }
    }

    pub fn path_in_site(&self, url: &Address) -> String {
        url.below(&self.mount.root)
            .map_or_else(|| url.to_string(), |path| format!("{}{path}", self.prefix))
    }

    /// The path or URL that reports show for one of the place's URLs.
    pub fn name(&self, url: &Address) -> String {
        self.mount.place.name(url)
    }

    /// Its address, unless the user gave that.
    pub fn inferred_address(&self) -> Option<String> {
        self.mount.address.as_ref().filter(|_| !self.is_address_given).map(Address::to_string)
    }

    pub fn is_served(&self) -> bool {
        self.mount.place.kind().is_server()
    }

    /// Whether its robots.txt will be published at the top of its host, the only place where one
    /// counts.
    pub fn has_robots_at_top(&self) -> bool {
        let own_path = if self.is_served() { self.mount.root.path() } else { "/" };
        self.mount.address.as_ref().is_none_or(|address| address.path() == own_path)
    }
}

pub fn is_index(mount: &Mount, url: &Address) -> bool {
    /// Enough to get past a declaration, a stylesheet and a comment.
    const PREVIEW: Need = Need::Start(4096);
    mount.place.get(url, PREVIEW).is_ok_and(|response| parse::starts_like_index(&response.body))
}
