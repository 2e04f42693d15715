//! Finds the faults in a sitemap, each at its exact place and with what to do about it.
//!
//! ```
//! use sitemaplint::{Settings, lint_bytes};
//!
//! let report = lint_bytes("sitemap.txt", b"/about", &Settings::default());
//! for diagnostic in report.diagnostics() {
//!     println!("{}: {}", diagnostic.start().line, diagnostic.message());
//! }
//! assert_eq!(report.diagnostics()[0].rule(), "relative-url");
//! ```

mod cli;
mod config;
mod diagnostic;
mod error;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod invariants;
mod lint;
mod model;
mod parse;
mod place;
mod release;
mod report;
mod rules;
mod site;
mod source;
mod split;
mod value;

use std::path::Path;

pub use cli::run_command_line;
pub use config::Settings;
pub use diagnostic::{Diagnostic, Report, Severity};
pub use error::Error;
pub use model::Engine;
use place::{Memory, Opener, Target};
use site::{Checked, Job};
pub use source::Position;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

/// Lints one sitemap, plain or gzip. `name` is the path that its diagnostics show.
pub fn lint_bytes(name: &str, bytes: &[u8], settings: &Settings) -> Report {
    check(Target::Stream(Memory::stream(name, bytes.into())), settings).report
}

/// Lints a file and the sitemaps that it leads to, or all the sitemaps in a build folder.
///
/// # Errors
///
/// When a file cannot be read, or a folder holds no sitemap.
pub fn lint_path(path: impl AsRef<Path>, settings: &Settings) -> Result<Report, Error> {
    lint(Target::Path(path.as_ref().to_owned()), settings)
}

/// Lints a site, or one sitemap, on a server. Requests go to that server alone.
///
/// # Errors
///
/// When the URL is malformed, or its server cannot be reached or has no sitemap.
pub fn lint_url(url: &str, settings: &Settings) -> Result<Report, Error> {
    lint(Target::url(url)?, settings)
}

fn check(target: Target, settings: &Settings) -> Checked {
    site::check(
        &Opener::default().inputs(&[target]),
        &Job::new(settings, place::now()),
        Default::default(),
        None,
    )
}

fn lint(target: Target, settings: &Settings) -> Result<Report, Error> {
    let checked = check(target, settings);
    checked.report.errors.first().cloned().map_or(Ok(checked.report), Err)
}
