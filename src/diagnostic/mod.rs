//! What a run reports: diagnostics, their fixes, and the summary.

mod cause;
mod coverage;
mod fix;
mod listed;
mod site_summary;
mod subject;
mod summary;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::source::{Excerpt, Position, Span};
pub use cause::{Cause, CauseKey, Causes, Harm};
pub use coverage::{CoverageLog, Gap, NotChecked};
pub use fix::{Edit, Fix, Safety};
pub use listed::{ListedInFile, ListedUrls};
pub use site_summary::SiteSummary;
pub use subject::{Subject, without_credentials};
pub use summary::{FileRead, Report, Summary};

/// How much a finding matters.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Advice.
    Hint,
    /// Probably a mistake.
    Warning,
    /// Breaks the protocol, or a search engine rejects it.
    Error,
}

impl Severity {
    pub(crate) const ALL: [Self; 3] = [Self::Error, Self::Warning, Self::Hint];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// One fault, at its place, with what to do about it.
///
/// ```
/// # use sitemaplint::*;
/// let report = lint_bytes("sitemap.txt", b"http://localhost/a", &Settings::default());
/// let found = &report.diagnostics()[0];
/// assert_eq!((found.rule(), found.severity()), ("local-host", Severity::Error));
/// assert_eq!((found.start().column, found.end().column), (1, 17));
/// assert_eq!(found.url(), Some("http://localhost/a"));
/// println!("{}: {} ({})", found.path(), found.message(), found.help());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub(crate) rule: &'static str,
    pub(crate) severity: Severity,
    pub(crate) message: Box<str>,
    pub(crate) help: Cow<'static, str>,
    pub(crate) path: Arc<str>,
    pub(crate) start: Position,
    pub(crate) end: Position,
    pub(crate) url: Option<Arc<str>>,
    pub(crate) related: Box<[Related]>,
    pub(crate) fix: Option<Fix>,
    /// The index of its cause in the report.
    pub(crate) cause: usize,
    /// The index of its site in the report.
    #[serde(skip)]
    pub(crate) site: u32,
    /// The part of `url` that names its section. An empty span means the site's root, `/`.
    #[serde(skip)]
    pub(crate) section: Span,
    #[serde(skip)]
    pub(crate) extent: Extent,
    /// A few words under the marked text.
    #[serde(skip)]
    pub(crate) label: &'static str,
    #[serde(skip)]
    pub(crate) path_in_site: Arc<str>,
    #[serde(skip)]
    pub(crate) excerpt: Option<Box<Excerpt>>,
}

/// Which listed URLs a finding affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Extent {
    /// Only the finding's own URL, if it has one.
    Url,
    File,
    Site,
    /// The URLs of the finding's site that cannot be indexed.
    Unindexable,
}

/// Another place that takes part in a fault.
///
/// ```
/// # use sitemaplint::*;
/// let twice = b"https://www.example.com/\nhttps://www.example.com/";
/// let report = lint_bytes("sitemap.txt", twice, &Settings::default());
/// let first = &report.diagnostics()[0].related()[0];
/// assert_eq!((first.path(), first.start().line, first.end().column), ("sitemap.txt", 1, 25));
/// println!("{}", first.message());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Related {
    pub(crate) message: &'static str,
    pub(crate) path: Arc<str>,
    pub(crate) start: Position,
    pub(crate) end: Position,
    /// The text at that place, clipped and printable.
    pub(crate) text: String,
}

impl Related {
    /// How the place relates to the fault. The wording may change between releases.
    pub fn message(&self) -> &str {
        self.message
    }

    /// The path or URL of its file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Where it starts.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The position just past it.
    pub fn end(&self) -> Position {
        self.end
    }
}

impl Diagnostic {
    /// The name of the rule that found the fault.
    pub fn rule(&self) -> &str {
        self.rule
    }

    /// How much the fault matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it. The wording may change between releases.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The path or URL of the file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Where the faulty text starts.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The position just past the faulty text.
    pub fn end(&self) -> Position {
        self.end
    }

    /// The `loc` of the entry concerned.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// Its repair, if it has one. [`Site::fix`](crate::Site::fix) applies all of a file's repairs.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }

    /// The other places that take part in the fault.
    pub fn related(&self) -> &[Related] {
        &self.related
    }

    pub(crate) fn section(&self) -> Option<&str> {
        self.url().map(|url| if self.section.is_empty() { "/" } else { self.section.of(url) })
    }

    /// The message and the help, for formats that have one field for both.
    pub(crate) fn with_help(&self) -> String {
        format!("{} (help: {})", self.message, self.help)
    }

    pub(crate) fn subject(&self) -> Subject<'_> {
        Subject::new(self.url.as_deref(), &self.path_in_site)
    }
}
