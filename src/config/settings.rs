use std::time::Duration;

use super::PathGlobs;
use super::levels::{Override, Selection};
use crate::Error;
use crate::diagnostic::Severity;
use crate::model::{Engine, Policy};
use crate::value::url::Address;

/// What to check, and how. The default is that of `sitemaplint check --isolated`.
#[derive(Clone, Default)]
pub struct Settings {
    pub(crate) policy: Policy,
    /// The clock, when it is fixed, in seconds since 1970.
    pub(crate) now: Option<i64>,
    pub(crate) base_url: Option<Address>,
    pub(crate) selection: Selection,
    pub(crate) overrides: Vec<Override>,
    pub(crate) excludes: Vec<PathGlobs>,
    pub(crate) force_exclude: bool,
    pub(crate) min_urls: usize,
    pub(crate) required_urls: Vec<Address>,
    pub(crate) pages: Option<Pages>,
    pub(crate) http: Http,
    /// How many findings of each kind in each file get an excerpt.
    pub(crate) excerpts: usize,
    /// Whether the findings after those are only counted, since no report will list them.
    pub(crate) folds: bool,
    pub(crate) shows_progress: bool,
}

#[derive(Clone, Default)]
pub struct Pages {
    /// A folder or a URL, when the pages are not where the sitemap is.
    pub from: Option<String>,
    pub sample: Option<usize>,
}

#[derive(Clone)]
pub struct Http {
    pub timeout: Duration,
    pub connections: usize,
    pub headers: Vec<(String, String)>,
    pub allowed_origins: Vec<Address>,
}

impl Default for Http {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(20),
            connections: 4,
            headers: Vec::new(),
            allowed_origins: Vec::new(),
        }
    }
}

impl Settings {
    /// Sets the site's public address, as `--base-url` does.
    ///
    /// # Errors
    ///
    /// When it is not an `http` or `https` URL.
    pub fn base_url(mut self, url: &str) -> Result<Self, Error> {
        self.base_url = Some(url.parse::<Address>().map_err(Error::new)?.into_folder());
        Ok(self)
    }

    /// Adds a search engine's own limits, as `--engine` does.
    #[must_use]
    pub fn engine(mut self, engine: Engine) -> Self {
        if !self.policy.engines.contains(&engine) {
            self.policy.engines.push(engine);
        }
        self
    }

    /// Sets the least severity that is reported, as `--min-severity` does.
    #[must_use]
    pub fn min_severity(mut self, severity: Severity) -> Self {
        self.selection.min_severity = severity;
        self
    }

    pub(crate) fn excludes(&self, path: &str) -> bool {
        self.excludes.iter().any(|globs| globs.matches(path))
    }

    /// The address that an override gives this file's folder.
    pub(crate) fn base_url_of(&self, path: &str) -> Option<&Address> {
        let applying = self.overrides.iter().rev().filter(|entry| entry.covers_file(path));
        applying.filter_map(|entry| entry.base_url.as_ref()).next()
    }
}

impl std::fmt::Debug for Settings {
    // Not derived, since a header may be a secret.
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("Settings")
            .field("engines", &self.policy.engines)
            .finish_non_exhaustive()
    }
}
