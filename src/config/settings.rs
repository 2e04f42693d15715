use super::PathGlobs;
use super::levels::{Override, Selection};
use crate::diagnostic::Severity;
use crate::model::{Engine, Policy};
use crate::value::url::Address;
use crate::{Error, rules};

/// A config file: the settings, and what it says about a run of `check`.
#[derive(Clone, Default)]
pub struct Config {
    pub settings: Settings,
    pub most_warnings: Option<usize>,
    pub denies_unchecked: bool,
    pub baseline: Option<std::path::PathBuf>,
    /// The path or URL of the last release.
    pub previous: Option<std::ffi::OsString>,
}

/// What to check, and how. The default is that of `sitemaplint check --isolated`.
///
/// ```
/// # use sitemaplint::*;
/// let settings = Settings::default()
///     .base_url("https://www.example.com/")?
///     .engine(Engine::Google)
///     .min_severity(Severity::Error);
/// assert!(lint_bytes("sitemap.txt", b"https://www.example.org/", &settings).has_errors());
/// # Ok::<(), Error>(())
/// ```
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
    pub(crate) crawls: bool,
    /// The patterns of the unlisted URLs that are neither requested nor reported.
    pub(crate) skipped: Vec<String>,
    /// The least time between two requests to one host, if the user set it.
    pub(crate) delay: Option<std::time::Duration>,
    /// What is left out of a page's fingerprint.
    pub(crate) ignored_content: crate::parse::Selectors,
    /// The current time in seconds since 1970, if `Settings::now` has set it.
    pub(crate) clock: Option<i64>,
    pub(crate) min_urls: usize,
    /// Kept as written, so that they are compared in the same way as a sitemap's URLs.
    pub(crate) required_urls: Vec<String>,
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

    /// Sets the lowest severity that is reported, as `--min-severity` does.
    #[must_use]
    pub fn min_severity(mut self, severity: Severity) -> Self {
        self.selection.min_severity = severity;
        self
    }

    /// Runs only the rules and groups that are selected, as `--select` does.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let settings = Settings::default().select("date")?.select("duplicate-url")?;
    /// assert!(!lint_bytes("sitemap.txt", b"/about", &settings).has_errors());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When no rule or group has that name.
    pub fn select(mut self, name: &str) -> Result<Self, Error> {
        self.selection.selected.push(rules::select(name).map_err(Error::new)?);
        Ok(self)
    }

    /// Turns a rule or a group off, as `--ignore` does.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let settings = Settings::default().ignore("relative-url")?;
    /// assert!(!lint_bytes("sitemap.txt", b"/about", &settings).has_errors());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When no rule or group has that name.
    pub fn ignore(mut self, name: &str) -> Result<Self, Error> {
        self.selection.ignored.push(rules::select(name).map_err(Error::new)?);
        Ok(self)
    }

    /// Sets the current time, in seconds since 1970, as `--now` does.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let xml = b"<urlset><url><lastmod>2024-05-06</lastmod></url></urlset>";
    /// let report = lint_bytes("sitemap.xml", xml, &Settings::default().now(1_600_000_000));
    /// assert!(report.diagnostics().iter().any(|found| found.rule() == "future-date"));
    /// ```
    #[must_use]
    pub fn now(mut self, seconds: i64) -> Self {
        // Clamp to the years 1 to 9999, so that arithmetic on dates cannot overflow.
        self.clock = Some(seconds.clamp(-62_135_596_800, 253_402_300_799));
        self
    }

    /// Says whether the listed pages are looked at too, as `--pages` does.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let page = "<meta name=robots content=noindex>";
    /// let files = [("sitemap.txt", "https://www.example.com/"), ("index.html", page)];
    /// let report = Site::from_files(files).check(&Settings::default().pages(true));
    /// assert_eq!(report.diagnostics()[0].rule(), "noindex-page");
    /// ```
    #[must_use]
    pub fn pages(mut self, checks_pages: bool) -> Self {
        self.checks_pages = checks_pages;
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

pub fn delay_of(seconds: f64) -> Result<std::time::Duration, &'static str> {
    if (0.0..=3600.0).contains(&seconds) {
        Ok(std::time::Duration::from_secs_f64(seconds))
    } else {
        Err("expected a number of seconds, from 0 to 3600")
    }
}
