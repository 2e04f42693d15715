//! One file for each format, each writing to any `Write`.

mod concise;
pub mod csv;
pub mod difference;
pub mod difference_csv;
mod github;
mod gitlab;
mod html;
mod human;
pub mod json;
mod junit;
pub mod moves;
pub mod patch;
pub mod redirect_map;
mod sarif;
mod snippet;
mod statistics;
pub mod summary;

use std::io::{self, Write};
use std::path::PathBuf;

use foldhash::HashMap;

use crate::config::relative_path;
use crate::diagnostic::{Diagnostic, Report};

/// A way to write a report.
///
/// ```
/// # use sitemaplint::*;
/// let mut page = Vec::new();
/// lint_bytes("sitemap.txt", b"/about", &Settings::default()).write(Format::Html, &mut page)?;
/// assert!(page.starts_with(b"<!DOCTYPE html>"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// An excerpt and help for each cause, the worst first
    Human,
    /// One line for each finding
    Concise,
    /// Everything, for programs
    Json,
    /// SARIF 2.1.0, for GitHub code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// GitLab code quality
    Gitlab,
    /// JUnit XML
    Junit,
    /// One page that works offline
    Html,
    /// A row for each finding, for a spreadsheet
    Csv,
}

#[derive(Clone, Default)]
pub struct Options {
    pub is_colored: bool,
    pub shows_all: bool,
    pub shows_statistics: bool,
    pub is_quiet: bool,
    pub current_folder: PathBuf,
    /// CI systems need paths that are relative to this folder.
    pub repository_root: PathBuf,
}

impl Format {
    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Human | Self::Concise)
    }

    /// How many findings of one cause this format shows with an excerpt.
    pub(crate) fn excerpts(self, options: &Options) -> usize {
        match self {
            Self::Human if !options.shows_all => human::EXCERPTS,
            Self::Human => usize::MAX,
            Self::Html => html::EXCERPTS,
            _ => 0,
        }
    }

    // Inlining lets the linker drop the formats that a caller never uses, which keeps the
    // WebAssembly build small.
    #[inline(always)]
    pub(crate) fn write(
        self,
        report: &Report,
        options: &Options,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Json if options.shows_statistics => statistics::write_json(report, out)?,
            Self::Human | Self::Concise if options.shows_statistics => {
                statistics::write(report, options, out)?
            }
            Self::Human => human::write(report, options, out)?,
            Self::Concise => concise::write(report, options, out)?,
            Self::Json => json::write(report, out)?,
            Self::Sarif => sarif::write(report, options, out)?,
            Self::Github => github::write(report, options, out)?,
            Self::Gitlab => gitlab::write(report, options, out)?,
            Self::Junit => junit::write(report, out)?,
            Self::Html => html::write(report, out)?,
            Self::Csv => csv::write(report, out)?,
        }
        if self.is_text() {
            summary::write(report, options, out)?;
        }
        out.flush()
    }
}

impl Options {
    fn paint(&self, style: anstyle::Style, text: impl std::fmt::Display) -> String {
        if self.is_colored { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// `error[rule]`, in the severity's colour.
    fn tag(&self, diagnostic: &Diagnostic) -> String {
        self.paint(
            style(diagnostic.severity),
            format_args!("{}[{}]", diagnostic.severity, diagnostic.rule),
        )
    }

    /// Each file's path from the repository's root. A URL loses its scheme, because CI systems
    /// refuse a report whose paths have one.
    fn repository_paths<'a>(&self, report: &'a Report) -> HashMap<&'a str, String> {
        let mut paths = HashMap::default();
        for diagnostic in &report.diagnostics {
            for path in
                diagnostic.related.iter().map(|related| &related.path).chain([&diagnostic.path])
            {
                paths.entry(&**path).or_insert_with(|| self.repository_path(path));
            }
        }
        paths
    }

    fn repository_path(&self, path: &str) -> String {
        match path.split_once("://") {
            Some((_, rest)) => rest.to_owned(),
            None => relative_path(path, &self.current_folder, &self.repository_root),
        }
    }
}

fn style(severity: crate::Severity) -> anstyle::Style {
    use anstyle::AnsiColor::{Cyan, Red, Yellow};
    match severity {
        crate::Severity::Error => Red,
        crate::Severity::Warning => Yellow,
        crate::Severity::Hint => Cyan,
    }
    .on_default()
    .bold()
}

/// Each finding with an identity that survives a rebuild, and that no other finding shares.
fn fingerprinted(report: &Report) -> impl Iterator<Item = (&Diagnostic, String)> {
    use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};
    let mut occurrences: HashMap<u64, usize> = HashMap::default();
    report.diagnostics.iter().map(move |diagnostic| {
        let hash = xxh3_64_with_seed(
            diagnostic.subject().loose_key().as_bytes(),
            xxh3_64(diagnostic.rule.as_bytes()),
        );
        let occurrence = occurrences.entry(hash).and_modify(|seen| *seen += 1).or_insert(1);
        (diagnostic, format!("{hash:016x}:{occurrence}"))
    })
}
