//! `sitemaplint check`

use std::ffi::OsString;

use std::path::PathBuf;

use clap::{ArgGroup, ColorChoice, ValueEnum};

use super::baseline::BaselineFile;
use super::gate::Gate;
use super::inputs::{InputFlags, current_folder, repository_root};
use super::output::{Destination, complain, note, to_stdout};
use super::paging::Paging;
use super::progress::Terminal;
use super::values::one_of;
use super::{Outcome, fix};
use crate::Error;
use crate::config::Settings;
use crate::diagnostic::{Report, Safety, Severity};
use crate::lint::Detail;
use crate::model::Engine;
use crate::place::{self, Target, Writer};
use crate::report::{Format, Options};
use crate::rules::{self, Rule};
use crate::site::{self, Job};
use crate::value::date::Date;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("fixing").multiple(true))]
pub struct Arguments {
    /// Files, folders, URLs, or `-` for stdin [default: the current folder]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// The report's format
    #[arg(long, visible_alias = "output-format", default_value = "human", help_heading = "Output")]
    format: Format,
    /// Write the report to a file instead of stdout
    #[arg(short, long, alias = "output-file", value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Write a further report, as in `sarif=out.sarif`; repeatable
    #[arg(long, value_name = "FORMAT=FILE", value_parser = further_report, help_heading = "Output")]
    report: Vec<(Format, PathBuf)>,
    /// Do not fold repeated findings
    #[arg(long, help_heading = "Output")]
    show_all: bool,
    /// Print a count for each rule instead of the findings
    #[arg(long, help_heading = "Output")]
    statistics: bool,
    /// Print findings only, and so nothing when all is well
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,

    /// The least severity to report; rules below it do not run
    #[arg(long, value_name = "SEVERITY", default_value = "warning")]
    #[arg(value_parser = one_of(&Severity::ALL, Severity::name), help_heading = "Rules")]
    min_severity: Severity,
    /// Run only these rules or groups, separated by commas
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    #[arg(value_parser = rules::select, help_heading = "Rules")]
    select: Vec<&'static [Rule]>,
    /// Do not run these rules or groups, separated by commas
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    #[arg(value_parser = rules::select, help_heading = "Rules")]
    ignore: Vec<&'static [Rule]>,
    /// Add a search engine's own limits; repeatable
    #[arg(long, value_delimiter = ',')]
    #[arg(value_parser = one_of(&Engine::ALL, Engine::name), help_heading = "Rules")]
    engine: Vec<Engine>,
    /// Fix the clock, as in 2026-01-31T12:00:00Z
    #[arg(long, value_name = "DATETIME", value_parser = moment, help_heading = "Rules")]
    now: Option<i64>,

    #[command(flatten)]
    gate: Gate,
    /// Accept the findings in this file, and report only new ones
    #[arg(long, value_name = "FILE", help_heading = "Gate")]
    baseline: Option<PathBuf>,
    /// Write today's findings to the baseline
    #[arg(long, requires = "baseline", conflicts_with = "diff", help_heading = "Gate")]
    update_baseline: bool,

    /// Repair what has one right answer
    #[arg(long, group = "fixing", help_heading = "Fixes")]
    fix: bool,
    /// Also apply repairs that are likely right but change meaning
    #[arg(long, requires = "fixing", help_heading = "Fixes")]
    unsafe_fixes: bool,
    /// Print the repairs as a diff and write nothing; exit with 1 if there are any
    #[arg(long, group = "fixing", help_heading = "Fixes")]
    diff: bool,

    #[command(flatten)]
    paging: Paging,

    #[command(flatten)]
    flags: InputFlags,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> Result<Outcome, Error> {
    let options = arguments.report_options()?;
    let opener = arguments.flags.opener()?;
    let (settings, writer) = (arguments.settings(&opener.writer)?, &opener.writer);
    let targets = arguments.flags.targets(&arguments.inputs)?;
    let inputs = opener.inputs(&targets);
    let pages = arguments.paging.pages(false, &opener, &targets)?;
    let progress = &Terminal::new(arguments.quiet);
    let job =
        Job { settings: &settings, now: arguments.now.unwrap_or_else(place::now), pages, progress };
    let is_narrowed = !(arguments.select.is_empty()
        && arguments.ignore.is_empty()
        && arguments.flags.exclude.is_empty());
    let open = |path| BaselineFile::open(path, arguments.update_baseline);
    let mut baseline = arguments.baseline.as_deref().map(open).transpose()?;

    let safety = if arguments.unsafe_fixes { Safety::Unsafe } else { Safety::Safe };
    if arguments.fix || arguments.diff {
        fix::require_regular_files(&targets)?;
    }
    let destination = Destination::of(arguments.output.as_deref(), writer);
    if arguments.diff {
        arguments.baseline.iter().for_each(|path| writer.protect(path));
        return Ok(arguments.gate.unless_exit_zero(fix::show(&inputs, &job, safety, destination)?));
    }
    let repairs =
        if arguments.fix { fix::apply(&inputs, &job, safety) } else { Default::default() };
    let mut is_filter = false;
    for target in targets.iter().filter(|_| arguments.fix) {
        if let Target::Stream(memory) = target {
            is_filter = true;
            to_stdout(|out| {
                memory.contents().iter().try_for_each(|(_, bytes)| out.write_all(bytes))
            })?;
        }
    }

    let mut checked = site::check(
        &inputs,
        &job,
        arguments.detail(&options),
        baseline.as_mut().and_then(BaselineFile::for_the_run),
    );
    let unsettled = baseline.and_then(|baseline| {
        baseline.settle(&mut checked, &targets, is_narrowed, &job, writer).err()
    });
    arguments.baseline.iter().for_each(|path| writer.protect(path));
    let mut report = checked.report;
    report.summary.fixed = repairs.count;
    report.fail(repairs.unwritten.into_iter().chain(unsettled));
    if report.errors.is_empty() && !arguments.gate.is_exceeded(&report.summary) {
        report.fail(checked.in_vain);
    }

    let destination =
        if is_filter && arguments.output.is_none() { Destination::Stderr } else { destination };
    let unwritten = arguments.write_reports(&report, &options, destination, writer, color);
    let outcome = arguments
        .gate
        .judge(&report.summary, arguments.quiet)
        .max(complain(&report.errors))
        .max(complain(&unwritten));
    // The process ends here, and freeing each finding first would only delay that.
    std::mem::forget(report);
    Ok(outcome)
}

impl Arguments {
    fn write_reports(
        &self,
        report: &Report,
        options: &Options,
        main: Destination,
        writer: &Writer,
        color: ColorChoice,
    ) -> Vec<Error> {
        let further =
            self.report.iter().map(|(format, path)| (*format, Destination::File(path, writer)));
        let has_nothing_to_tell = report.files.is_empty() && !report.errors.is_empty();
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

    fn report_options(&self) -> Result<Options, Error> {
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

    fn detail(&self, options: &Options) -> Detail {
        let formats = self.report.iter().map(|(format, _)| format).chain([&self.format]);
        Detail {
            excerpts: formats.map(|format| format.excerpts(options)).max().unwrap_or_default(),
            folds: self.format == Format::Human
                && self.report.is_empty()
                && !(self.show_all || self.statistics || self.update_baseline),
            keeps_echoes: self.update_baseline,
        }
    }

    fn settings(&self, writer: &Writer) -> Result<Settings, Error> {
        let mut settings = self.flags.settings(writer)?.min_severity(self.min_severity);
        if !self.engine.is_empty() {
            settings.policy.engines.clear();
        }
        settings = self.engine.iter().copied().fold(settings, Settings::engine);
        (settings.selection.selected, settings.selection.ignored) =
            (self.select.clone(), self.ignore.clone());

        for rule in self.select.iter().filter(|rules| rules.len() == 1).flat_map(|rules| *rules) {
            if !settings.ever_runs(rule) {
                note(format_args!(
                    "warning: `{}` is selected but will not run; see `--min-severity` and \
                     `--engine`",
                    rule.name
                ));
            }
        }
        Ok(settings)
    }
}

fn further_report(text: &str) -> Result<(Format, PathBuf), String> {
    let (format, path) = text
        .split_once('=')
        .filter(|(_, path)| !path.is_empty())
        .ok_or("expected FORMAT=FILE, as in `sarif=out.sarif`")?;
    let format = Format::from_str(format, true)
        .map_err(|_| format!("`{format}` is not a format; see `--format` in `--help`"))?;
    Ok((format, path.into()))
}

fn moment(text: &str) -> Result<i64, &'static str> {
    Date::parse(text)
        .map(|date| date.timestamp)
        .or(Err("expected a date such as 2026-01-31, or a time such as 2026-01-31T12:00:00Z"))
}
