//! The library's calls. Like `cli`, they only put places, `site` and `report` together.

mod entry;
mod repaired;
#[cfg(not(target_family = "wasm"))]
mod system;

use std::{fmt, io};

pub use entry::Entry;
pub use repaired::Repaired;
#[cfg(not(target_family = "wasm"))]
pub use system::{lint_path, lint_url};

use crate::lint::Detail;
use crate::place::{self, Memory};
use crate::report::Options;
use crate::site::{self, Input, Job, PageOptions};
use crate::{Error, Format, Report, Safety, Settings, release};

/// The sitemaps to work on: in memory, on disk or on a server.
///
/// ```
/// # use sitemaplint::*;
/// let site = Site::from_bytes("sitemap.txt", b"https://www.example.com/");
/// assert_eq!(site.check(&Settings::default()).url_count(), 1);
/// ```
#[derive(Clone)]
pub struct Site {
    open: std::sync::Arc<Open>,
}

type Open = dyn Fn(&Settings) -> Vec<Input> + Send + Sync;

/// Lints one sitemap, plain or gzip. `name` is the path that its diagnostics show.
///
/// ```
/// # use sitemaplint::*;
/// assert!(lint_bytes("sitemap.xml", b"<urlset>", &Settings::default()).has_errors());
/// ```
pub fn lint_bytes(name: &str, bytes: &[u8], settings: &Settings) -> Report {
    Site::from_bytes(name, bytes).check(settings)
}

impl Site {
    /// One sitemap, plain or gzip. `name` is the path that its diagnostics show.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let report = Site::from_bytes("urls.txt", b"/about").check(&Settings::default());
    /// assert_eq!(report.diagnostics()[0].path(), "urls.txt");
    /// ```
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        Self::in_memory(Memory::stream(name, bytes.into()))
    }

    /// Some of a site's sitemaps, under any names, and perhaps its robots.txt. If these files name
    /// a sitemap that is not among them, it counts as not checked.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let home = "https://www.example.com/";
    /// let site = Site::from_sitemaps([("a.txt", home), ("b.txt", home)]);
    /// let report = site.check(&Settings::default());
    /// assert_eq!(report.diagnostics()[0].rule(), "duplicate-url");
    /// ```
    pub fn from_sitemaps(
        files: impl IntoIterator<Item = (impl Into<String>, impl AsRef<[u8]>)>,
    ) -> Self {
        Self::in_memory(Memory::selection(owned(files)))
    }

    /// A whole build, each file by its path from the build's root. It is read as a folder would be.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let urls = "https://www.example.com/\nhttps://www.example.com/gone/";
    /// let site = Site::from_files([("sitemap.txt", urls), ("index.html", "Home")]);
    /// let report = site.check(&Settings::default().pages(true));
    /// assert_eq!(report.diagnostics()[0].rule(), "missing-page");
    /// ```
    pub fn from_files(
        files: impl IntoIterator<Item = (impl Into<String>, impl AsRef<[u8]>)>,
    ) -> Self {
        Self::in_memory(Memory::folder(owned(files)))
    }

    /// Checks all that can be read. [`Report::failures`] says why the rest could not be checked.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let site = Site::from_bytes("sitemap.txt", b"https://www.example.com/");
    /// let report = site.check(&Settings::default());
    /// assert!(report.is_complete() && !report.has_errors());
    /// ```
    pub fn check(&self, settings: &Settings) -> Report {
        let detail = Detail {
            excerpts: Format::Html.excerpts(&Options::default()),
            records_listed_urls: true,
            ..Detail::default()
        };
        let mut checked =
            site::check(&(self.open)(settings), &job(settings), detail, None, Default::default());
        if checked.report.errors.is_empty() && !checked.report.has_errors() {
            checked.report.fail(checked.nothing_checked);
        }
        checked.report
    }

    /// Returns each repaired file, or the reason why a file was not repaired. Nothing is written.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let site = Site::from_bytes("sitemap.txt", b"https://www.example.com/a b");
    /// let repaired = site.fix(&Settings::default(), Safety::Safe).remove(0)?;
    /// assert_eq!(repaired.bytes(), b"https://www.example.com/a%20b");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fix(&self, settings: &Settings, safety: Safety) -> Vec<Result<Repaired, Error>> {
        let mut files = Vec::new();
        let repairs =
            site::repair(&(self.open)(settings), &job(settings), safety, |sitemap, fixed| {
                Repaired::new(sitemap.context.path(), fixed)
                    .map(|file| files.push(Ok(file)))
                    .map_err(|cause| cause.to_string())
            });
        let refusals = repairs.warnings.into_iter().map(Error::new);
        files.extend(repairs.unread.into_iter().chain(repairs.unwritten).chain(refusals).map(Err));
        files
    }

    /// The pages that the sitemaps list, in order.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let site = Site::from_bytes("sitemap.txt", b"https://www.example.com/a");
    /// assert_eq!(site.entries(&Settings::default())?[0].url, "https://www.example.com/a");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When a sitemap is missing or damaged, so that the list would be incomplete.
    pub fn entries(&self, settings: &Settings) -> Result<Vec<Entry>, Error> {
        let mut entries = Vec::new();
        let job = Job { pages: None, ..job(settings) };
        let errors =
            release::list(&(self.open)(settings), &job, |listed| entries.push(Entry::of(&listed)))
                .errors;
        errors.into_iter().next().map_or(Ok(entries), Err)
    }

    fn in_memory(memory: Memory) -> Self {
        Self::opened_by(move |_| vec![memory.input()])
    }

    /// `open` runs again for each call on the site, so that no call sees an earlier one's cache.
    fn opened_by(open: impl Fn(&Settings) -> Vec<Input> + Send + Sync + 'static) -> Self {
        Self { open: std::sync::Arc::new(open) }
    }
}

impl fmt::Debug for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Site").finish_non_exhaustive()
    }
}

impl Report {
    /// Writes the report as `--format` would, with no colour.
    ///
    /// ```
    /// # use sitemaplint::*;
    /// let mut text = Vec::new();
    /// lint_bytes("urls.txt", b"/about", &Settings::default()).write(Format::Concise, &mut text)?;
    /// assert!(text.starts_with(b"urls.txt:1:1: error[relative-url]"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When `out` fails.
    #[inline(always)]
    pub fn write(&self, format: Format, mut out: impl io::Write) -> io::Result<()> {
        format.write(self, &Options::default(), &mut out)
    }
}

fn job(settings: &Settings) -> Job<'_> {
    Job {
        pages: (settings.checks_pages || settings.crawls)
            .then(|| PageOptions { crawls: settings.crawls, ..PageOptions::default() }),
        ..Job::new(settings, settings.clock.unwrap_or_else(place::now))
    }
}

fn owned(
    files: impl IntoIterator<Item = (impl Into<String>, impl AsRef<[u8]>)>,
) -> impl Iterator<Item = (String, std::sync::Arc<[u8]>)> {
    files.into_iter().map(|(name, bytes)| (name.into(), bytes.as_ref().into()))
}
