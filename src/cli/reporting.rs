//! The flags that say which reports `check` writes, and writing them.

use std::path::PathBuf;

use clap::ColorChoice;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::configs::repository_root;
use super::output::Destination;
use crate::Error;
use crate::diagnostic::Report;
use crate::lint::Detail;
use crate::place::{Writer, current_folder};
use crate::report::{Format, Options};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Reporting {
    /// The report's format
    #[arg(long, visible_alias = "output-format", default_value = "human", value_parser = formats())]
    format: Format,
    /// Write the report to a file instead of stdout
    #[arg(short, long, alias = "output-file", value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write a further report, as in `sarif=out.sarif`; repeatable
    #[arg(long, value_name = "FORMAT=FILE", value_parser = further_report)]
    report: Vec<(Format, PathBuf)>,
    /// Show every finding, not one for each cause
    #[arg(long)]
    pub show_all: bool,
    /// Print a count for each rule instead of the findings
    #[arg(long)]
    statistics: bool,
    /// Print only findings and what was not checked, and so nothing when all is well
    #[arg(short, long)]
    pub quiet: bool,
}

impl Reporting {
    pub fn options(&self) -> Result<Options, Error> {
        if self.statistics && !self.format.is_text() && self.format != Format::Json {
            return Err(Error::new(
                "`--statistics` works with the formats human, concise and json",
            ));
        }
        let current_folder = current_folder()?;
        let repository_root =
            repository_root(&current_folder).unwrap_or(&current_folder).to_owned();
        Ok(Options {
            shows_all: self.show_all,
            is_quiet: self.quiet,
            current_folder,
            repository_root,
            ..Options::default()
        })
    }

    pub fn detail(&self, options: &Options, updates_baseline: bool) -> Detail {
        let formats = self.report.iter().map(|(format, _)| format).chain([&self.format]);
        Detail {
            records_listed_urls: formats.clone().any(|format| *format == Format::Html),
            excerpts: formats.map(|format| format.excerpts(options)).max().unwrap_or_default(),
            only_counts_rest: self.format == Format::Human
                && self.report.is_empty()
                && !(self.show_all || self.statistics || updates_baseline),
            keeps_yielding: updates_baseline,
        }
    }

    /// Writes every report, and returns an error for each one that could not be written.
    pub fn write(
        &self,
        report: &Report,
        options: &Options,
        main: Destination,
        writer: &Writer,
        color: ColorChoice,
    ) -> Vec<Error> {
        let further =
            self.report.iter().map(|(format, path)| (*format, Destination::File(path, writer)));
        let has_nothing_to_tell =
            report.files.is_empty() && report.diagnostics.is_empty() && !report.errors.is_empty();
        let write = |(index, (format, destination)): (usize, (Format, Destination))| {
            let options = Options {
                is_colored: destination.is_colored(color),
                shows_statistics: self.statistics && index == 0,
                ..options.clone()
            };
            let is_left_out = has_nothing_to_tell
                && format.is_text()
                && !matches!(destination, Destination::File(..));
            (!is_left_out)
                .then(|| destination.write(|out| format.write(report, &options, out)).err())?
        };
        [(self.format, main)].into_iter().chain(further).enumerate().filter_map(write).collect()
    }
}

fn further_report(text: &str) -> Result<(Format, PathBuf), String> {
    let (format, path) = text
        .split_once('=')
        .filter(|(_, path)| !path.is_empty())
        .ok_or("expected FORMAT=FILE, as in `sarif=out.sarif`")?;
    Ok((format_named(format)?, path.into()))
}

/// Each format, with its line in `--help`.
const FORMATS: [(Format, &str); 9] = [
    (Format::Human, "An excerpt and help for each cause, the worst first"),
    (Format::Concise, "One line for each finding"),
    (Format::Json, "Everything, for programs"),
    (Format::Sarif, "SARIF 2.1.0, for GitHub code scanning"),
    (Format::Github, "Annotations for GitHub Actions"),
    (Format::Gitlab, "GitLab code quality"),
    (Format::Junit, "JUnit XML"),
    (Format::Html, "One page that works offline"),
    (Format::Csv, "A row for each finding, for a spreadsheet"),
];

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(
        FORMATS.map(|(format, help)| PossibleValue::new(<&str>::from(format)).help(help)),
    )
    .try_map(|name| format_named(&name))
}

fn format_named(name: &str) -> Result<Format, String> {
    let found =
        FORMATS.iter().find(|&&(format, _)| <&str>::from(format).eq_ignore_ascii_case(name));
    found
        .map(|&(format, _)| format)
        .ok_or_else(|| format!("`{name}` is not a format; see `--format` in `--help`"))
}
