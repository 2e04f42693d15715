use super::PathGlobs;
use super::levels::{Override, Selection};
use crate::Error;
use crate::diagnostic::Severity;
use crate::model::{Engine, Policy};
use crate::value::url::Address;

/// A config file: the settings, and what it says about a run of `check`.
#[derive(Clone, Default)]
pub struct Config {
    pub settings: Settings,
    pub most_warnings: Option<usize>,
    pub denies_unchecked: bool,
    pub baseline: Option<std::path::PathBuf>,
}

/// What to check, and how. The default is that of `sitemaplint check --isolated`.
#[derive(Clone, Default)]
pub struct Settings {
    pub(crate) policy: Policy,

    pub(crate) base_url: Option<Address>,
    pub(crate) hosting: Option<super::Hosting>,
    pub(crate) selection: Selection,
    pub(crate) overrides: Vec<Override>,
    /// The URL patterns of all overrides, so that hundreds are matched in one pass.
    pub(crate) overridden_urls: globset::GlobSet,
    pub(crate) excludes: Vec<PathGlobs>,
    pub(crate) force_exclude: bool,
    pub(crate) checks_pages: bool,
    pub(crate) min_urls: usize,
    pub(crate) required_urls: Vec<Address>,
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
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("Settings")
            .field("engines", &self.policy.engines)
            .finish_non_exhaustive()
    }
}
