//! `sitemaplint check`

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgGroup, ColorChoice};
use itertools::Itertools;

use super::baseline::BaselineFile;
use super::credentials::NamedServers;
use super::gate::Gate;
use super::inputs::InputFlags;
use super::output::{Destination, complain, note, to_stdout};
use super::page_flags::PageFlags;
use super::progress::Terminal;
use super::reporting::Reporting;
use super::values::{one_of, timestamp};
use super::{Exit, fix, lists, previous};
use crate::Error;
use crate::config::{Config, Settings};
use crate::diagnostic::{Safety, Severity, Summary};
use crate::lint::Detail;
use crate::model::Engine;
use crate::place::{self, Opener, Target};
use crate::rules::{self, Rule};
use crate::site::{self, Checked, Input, Job};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("fixing").multiple(true))]
pub struct Arguments {
    /// Files, folders, URLs, or `-` for stdin [default: the current folder]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    #[command(flatten)]
    reporting: Reporting,

    /// The lowest severity to report; rules below it do not run [default: warning]
    #[arg(long, value_name = "SEVERITY")]
    #[arg(value_parser = one_of(&Severity::ALL, Severity::name), help_heading = "Rules")]
    min_severity: Option<Severity>,
    /// Run only these rules or groups, separated by commas; naming a rule also shows its hints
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
    /// Use this as the current time, as in 2026-01-31T12:00:00Z
    #[arg(long, value_name = "DATETIME", value_parser = timestamp, help_heading = "Rules")]
    now: Option<i64>,

    #[command(flatten)]
    gate: Gate,
    /// Accept the findings in this file, and report only new ones
    #[arg(long, value_name = "FILE", help_heading = "Gate")]
    baseline: Option<PathBuf>,
    /// Write this run's findings to the baseline
    #[arg(long, conflicts_with = "diff", help_heading = "Gate")]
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
    page_flags: PageFlags,
    /// Like --pages, and compare each lastmod with the last release: a folder, a server, a history,
    /// or a list saved by `urls --pages`
    #[arg(long, value_name = "OLD", help_heading = "Site")]
    previous: Option<OsString>,

    #[command(flatten)]
    flags: InputFlags,
}

/// Inputs that share a config.
struct Group {
    config: Config,
    targets: Vec<Target>,
    inputs: Vec<Input>,
    pages: Option<site::PageOptions>,
    /// The real path of the baseline, so that two spellings of one path compare as equal.
    baseline_file: Option<PathBuf>,
}

/// What the groups of one run have in common.
struct Invocation<'a> {
    arguments: &'a Arguments,
    opener: Opener,
    progress: Terminal,
    now: i64,
    detail: Detail,
}

pub fn run(arguments: &Arguments, color: ColorChoice) -> Result<Exit, Error> {
    let reporting = &arguments.reporting;
    let options = arguments.reporting.options()?;
    let targets = arguments.flags.targets(&arguments.inputs)?;
    let servers = NamedServers {
        previous: arguments.previous.as_deref(),
        ..arguments.page_flags.named_servers(&targets, &arguments.flags)
    };
    let run = Invocation {
        arguments,
        opener: arguments.flags.opener(&servers)?,
        progress: Terminal::new(reporting.quiet),
        now: arguments.now.unwrap_or_else(place::now),
        detail: reporting.detail(&options, arguments.update_baseline),
    };
    let input_names = targets.iter().map(Target::name).collect_vec();
    let groups = run.groups(targets)?;
    let writer = &run.opener.writer;
    let protect_baselines = || {
        groups.iter().flat_map(|group| &group.config.baseline).for_each(|path| writer.protect(path))
    };
    let mut destination = Destination::of(reporting.output.as_deref(), writer);
    if arguments.diff {
        protect_baselines();
        let jobs = groups.iter().map(|group| (&group.inputs[..], run.job(group)));
        return Ok(arguments.gate.unless_exit_zero(fix::show(
            jobs,
            arguments.safety(),
            destination,
        )?));
    }

    let mut all = Vec::new();
    let mut exit = Exit::Passed;
    for sharing in groups.chunk_by(|one, other| one.baseline_file == other.baseline_file) {
        let (checked, group_exit) = run.check(sharing)?;
        all.push(checked);
        exit = exit.max(group_exit);
    }
    protect_baselines();
    let Some(Checked { mut report, .. }) = all.into_iter().reduce(Checked::merged) else {
        return Ok(exit);
    };
    report.order_sites(&input_names);
    for target in groups.iter().flat_map(|group| &group.targets) {
        if arguments.fix
            && let Target::Stream(memory) = target
        {
            to_stdout(|out| {
                memory.contents().iter().try_for_each(|(_, bytes)| out.write_all(bytes))
            })?;
            destination =
                if reporting.output.is_none() { Destination::Stderr } else { destination };
        }
    }
    let unwritten = reporting.write(&report, &options, destination, writer, color);
    let exit = exit.max(complain(&report.errors)).max(complain(&unwritten));
    // The process ends here, and freeing each finding first would only delay that.
    std::mem::forget(report);
    Ok(exit)
}

impl Invocation<'_> {
    fn groups(&self, targets: Vec<Target>) -> Result<Vec<Group>, Error> {
        let arguments = self.arguments;
        if arguments.fix || arguments.diff {
            fix::require_regular_files(&targets)?;
        }
        let group = |(config, targets): (Config, Vec<Target>)| {
            let mut config = Config {
                previous: arguments.previous.clone().or(config.previous),
                settings: arguments.settings(config.settings),
                baseline: arguments.baseline.clone().or(config.baseline),
                ..config
            };
            if arguments.update_baseline && config.baseline.is_none() {
                return Err(Error::new(
                    "`--update-baseline` needs `--baseline FILE`, or `baseline` in the config",
                ));
            }
            if config.previous.is_some() && arguments.unsafe_fixes {
                // A missing date is normally a hidden hint. Raise it, so that the fixes add dates.
                let levels = &mut config.settings.selection.levels;
                levels.entry("omitted-lastmod").or_insert(Some(Severity::Warning));
            }
            let mut pages = arguments.page_flags.pages(Some(&config), &self.opener)?;
            if let Some(pages) = &mut pages {
                lists::find_pages(&targets, &mut config.settings, pages, &self.opener)?;
            }
            let baseline_file = config.baseline.as_deref().map(place::real_path).transpose()?;
            let inputs = self.opener.inputs(&targets);
            self.with_previous(Group { inputs, config, targets, pages, baseline_file })
        };
        let configs = arguments.flags.groups(targets, &self.opener)?;
        let mut groups: Vec<_> = configs.into_iter().map(group).try_collect()?;
        // Groups that share a baseline must be adjacent, because they are checked together.
        groups.sort_by(|one, other| one.baseline_file.cmp(&other.baseline_file));
        Ok(groups)
    }

    fn with_previous(&self, mut group: Group) -> Result<Group, Error> {
        if let Some(name) = &group.config.previous {
            let release = previous::read(name, &group.targets, &self.opener, &self.job(&group))?;
            group.pages.get_or_insert_default().previous = Some(release.into());
        }
        Ok(group)
    }

    fn job<'a>(&'a self, group: &'a Group) -> Job<'a> {
        Job {
            pages: group.pages.clone(),
            progress: &self.progress,
            ..Job::new(&group.config.settings, self.now)
        }
    }

    /// Fixes, checks and judges groups that share a baseline, or have none.
    fn check(&self, groups: &[Group]) -> Result<(Checked, Exit), Error> {
        let arguments = self.arguments;
        let jobs = groups.iter().map(|group| self.job(group)).collect_vec();
        let open = |path| {
            BaselineFile::open(path, arguments.update_baseline, arguments.reporting.show_all)
        };
        let mut baseline = groups[0].config.baseline.as_deref().map(open).transpose()?;
        let results: Vec<_> = (groups.iter().zip(&jobs))
            .map(|(group, job)| self.fix_and_check(group, job, baseline.as_mut()))
            .try_collect()?;
        let mut summaries = results
            .iter()
            .map(|checked| Summary { not_checked: Vec::new(), ..checked.report.summary.clone() })
            .collect_vec();
        let mut checked =
            results.into_iter().reduce(Checked::merged).expect("there is at least one group");

        if let Some(baseline) = baseline {
            let targets = groups.iter().flat_map(|group| group.targets.clone()).collect_vec();
            let writer = &self.opener.writer;
            let settled =
                baseline.settle(&mut checked, &targets, arguments.is_narrowed(), &jobs, writer);
            checked.report.fail(settled.err());
        }
        if arguments.update_baseline {
            // The update has just accepted findings that each group's own summary still counts.
            summaries.fill(checked.report.summary.clone());
        }
        let exit = self.judge(groups, &summaries, &mut checked);
        Ok((checked, exit))
    }

    fn fix_and_check(
        &self,
        group: &Group,
        job: &Job,
        baseline: Option<&mut BaselineFile>,
    ) -> Result<Checked, Error> {
        let repairs = if self.arguments.fix {
            fix::apply(&group.inputs, job, self.arguments.safety())
        } else {
            Default::default()
        };
        let baseline = baseline.and_then(BaselineFile::for_the_run);
        let mut checked = site::check(&group.inputs, job, self.detail, baseline, repairs.surveyors);
        if let Some(previous) = job.previous()
            && checked.report.summary.pages > 0
        {
            checked.overlap_with_previous.require(previous)?;
        }
        checked.report.summary.fixed = repairs.count;
        checked.report.fail(repairs.unwritten);
        Ok(checked)
    }

    /// Compares each group's summary with the gate that its config and the flags set.
    fn judge(&self, groups: &[Group], summaries: &[Summary], checked: &mut Checked) -> Exit {
        let Arguments { gate, reporting, .. } = self.arguments;
        let gates = || groups.iter().map(|group| gate.over(&group.config)).zip(summaries);
        let would_pass = checked.report.errors.is_empty()
            && !gates().any(|(gate, summary)| gate.is_exceeded(summary));
        // A run that checked nothing must not pass. If it fails anyway, it needs no second reason.
        if would_pass {
            checked.report.fail(std::mem::take(&mut checked.nothing_checked));
        }
        checked.report.run_info.gate_failure =
            gates().find_map(|(gate, summary)| gate.gate_failure(summary));
        let exits = gates().map(|(gate, summary)| gate.judge(summary, reporting.quiet));
        exits.max().unwrap_or(Exit::Passed)
    }
}

impl Arguments {
    fn safety(&self) -> Safety {
        if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe }
    }

    /// Whether flags leave out some rules, pages or files.
    fn is_narrowed(&self) -> bool {
        !(self.select.is_empty()
            && self.ignore.is_empty()
            && self.page_flags.skip.is_empty()
            && self.flags.exclude.is_empty())
    }

    /// A config's settings, overridden by these flags.
    fn settings(&self, mut settings: Settings) -> Settings {
        settings = self.min_severity.into_iter().fold(settings, Settings::min_severity);
        if !self.engine.is_empty() {
            settings.policy.engines.clear();
        }
        settings = self.engine.iter().copied().fold(settings, Settings::engine);
        settings.selection.selected = self.select.clone();
        settings.selection.ignored = self.ignore.clone();
        for rule in self.select.iter().filter(|rules| rules.len() == 1).flat_map(|rules| *rules) {
            if !settings.ever_runs(rule) {
                note(format_args!(
                    "warning: `{}` is selected but will not run; see `--min-severity` and \
                     `--engine`",
                    rule.name
                ));
            }
        }
        settings
    }
}
