//! The calls that need files or a network.

use std::path::Path;

use super::Site;
use crate::place::{self, Opener, Target};
use crate::{Error, Report, Settings};

/// Lints a file and the sitemaps that it leads to, or all the sitemaps in a build folder.
///
/// ```
/// # use sitemaplint::*;
/// assert!(lint_path("fixtures/broken.xml", &Settings::default())?.has_errors());
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
///
/// When a file cannot be read, or a folder holds no sitemap. Use [`Site::check`] to get a report
/// even then.
pub fn lint_path(path: impl AsRef<Path>, settings: &Settings) -> Result<Report, Error> {
    unless_failed(Site::from_path(path).check(settings))
}

/// Lints a site, or one sitemap, on a server. Requests go to that server alone.
///
/// ```no_run
/// # use sitemaplint::*;
/// println!("{} URLs", lint_url("http://localhost:3000/", &Settings::default())?.url_count());
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
///
/// When the URL is malformed, or its server cannot be reached or has no sitemap.
pub fn lint_url(url: &str, settings: &Settings) -> Result<Report, Error> {
    unless_failed(Site::from_url(url)?.check(settings))
}

fn unless_failed(report: Report) -> Result<Report, Error> {
    report.errors.first().cloned().map_or(Ok(report), Err)
}

impl Site {
    /// A file and the sitemaps that it leads to, or a build folder.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let site = Site::from_path("fixtures/broken.xml");
    /// assert_eq!(site.check(&Settings::default()).url_count(), 2);
    /// ```
    pub fn from_path(path: impl AsRef<Path>) -> Self {
        Self::named(Target::Path(path.as_ref().to_owned()))
    }

    /// A site, or one sitemap, on a server. Requests go to that server alone.
    ///
    /// ```no_run
    /// # use sitemaplint::*;
    /// let site = Site::from_url("http://localhost:3000/")?;
    /// let report = site.check(&Settings::default().pages(true));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When the URL is malformed.
    pub fn from_url(url: &str) -> Result<Self, Error> {
        Target::url(url).map(Self::named)
    }

    fn named(target: Target) -> Self {
        Self::opened_by(move |settings| {
            let opener = Opener::default();
            opener.keep_pace_of(settings);
            opener.inputs(std::slice::from_ref(&target))
        })
    }
}

impl Settings {
    /// Reads a `sitemaplint.toml`. Its gates and baseline are ignored: only the command uses them.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let settings = Settings::from_config_file("fixtures/stored/v1/sitemaplint.toml")?;
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When the file cannot be read, or has a mistake.
    pub fn from_config_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(place::read_config(path.as_ref())?.settings)
    }
}
