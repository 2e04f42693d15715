//! The closing lines of a report for people.

use crate::source::for_command_or_page;
use std::io::{self, Write};

use itertools::Itertools;

use super::Options;
use crate::Error;
use crate::diagnostic::SiteSummary;
use crate::diagnostic::{Cause, NotChecked, Report, Summary};
use crate::diagnostic::{CoverageLog, Gap};
use crate::source::{clip, count, printable, thousands};

const MOST_NOT_CHECKED: usize = 5;

pub fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let summary = &report.summary;
    let most = if options.shows_all { usize::MAX } else { MOST_NOT_CHECKED };
    if options.is_quiet {
        return not_checked(summary, most, true)
            .iter()
            .try_for_each(|note| writeln!(out, "{note}"));
    }
    for note in notes(summary, most) {
        writeln!(out, "{note}")?;
    }
    if summary.has_unchecked_pages && summary.urls > 0 {
        writeln!(out, "Only the sitemaps were read (--pages also looks at the pages)")?;
    }
    site_lines(report).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(
        out,
        "{}",
        options.paint(
            anstyle::Style::new().bold(),
            format_args!("{}: {}{}", scope(summary), counts(report), fixes(summary))
        )
    )
}

/// "Checked 2 URLs in 1 file"
pub fn scope(summary: &Summary) -> String {
    let pages = if summary.pages > 0 {
        format!(", and {}", count(summary.pages, "page"))
    } else {
        String::new()
    };
    format!("Checked {} in {}{pages}", count(summary.urls, "URL"), count(summary.files, "file"))
}

/// "1 error and 20 warnings from 3 causes"
pub fn counts(report: &Report) -> String {
    let summary = &report.summary;
    let counts =
        [(summary.errors, "error"), (summary.warnings, "warning"), (summary.hints, "hint")];
    let mut words = counts
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|&(number, noun)| count(number, noun))
        .join(", ");
    if let Some((first, last)) = words.rsplit_once(", ") {
        words = format!("{first} and {last}");
    }
    if report.causes.all.len() < summary.findings() {
        words += &format!(" from {}", count(report.causes.all.len(), "cause"));
    }
    match words {
        none if none.is_empty() && !summary.complete => {
            "incomplete, with nothing to report in what was read".into()
        }
        some if !summary.complete => format!("incomplete, with {some}"),
        none if none.is_empty() && summary.suppressed > 0 => "no new problems".into(),
        none if none.is_empty() => "no problems".into(),
        some => some,
    }
}

fn fixes(summary: &Summary) -> String {
    let share = |number| {
        if number > 1 && number == summary.findings() { "all".into() } else { thousands(number) }
    };
    match (summary.fixable, summary.fixable_unsafely) {
        (0, 0) => String::new(),
        (safe, 0) => format!(", {} fixable with --fix", share(safe)),
        (0, risky) => format!(", {} fixable with --fix --unsafe-fixes", share(risky)),
        (safe, risky) => format!(
            ", {} fixable with --fix and {} more with --unsafe-fixes",
            share(safe),
            share(risky)
        ),
    }
}

/// What the run assumed, left out, changed and accepted.
pub fn notes(summary: &Summary, most_not_checked: usize) -> Vec<String> {
    let all = assumed(summary)
        .chain(not_checked(summary, most_not_checked, false))
        .chain(accepted(summary));
    all.map(|note| printable(&note).into_owned()).collect()
}

pub fn assumed(summary: &Summary) -> impl Iterator<Item = String> {
    assumptions(&summary.inferred_addresses, &summary.assumptions)
}

fn assumptions(addresses: &[String], others: &[String]) -> impl Iterator<Item = String> {
    let setting = for_command_or_page("--base-url", "the field for it");
    let inferred = addresses
        .iter()
        .unique()
        .map(move |address| format!("Took the site's address to be {address} ({setting} sets it)"));
    inferred.chain(others.iter().cloned())
}

/// What was assumed and what was not checked, one line each, for commands other than `check`.
pub fn of_coverage(coverage: &CoverageLog) -> Vec<String> {
    let assumed = assumptions(&coverage.inferred_addresses, &coverage.assumptions);
    let mut lines: Vec<_> = assumed.map(|line| printable(&line).into_owned()).collect();
    let items = coverage.not_checked.iter().sorted_by_key(|item| !item.gap.leaves_incomplete());
    lines.extend(items.take(MOST_NOT_CHECKED).map(line));
    if let more @ 1.. = coverage.not_checked.len().saturating_sub(MOST_NOT_CHECKED) {
        lines.push(format!("Not checked: {} more", thousands(more)));
    }
    if let pages @ 1.. = coverage.count(|gap| gap == Gap::Page) {
        lines.push(format!("Incomplete: {} could not be checked", count(pages, "listed page")));
    }
    lines
}

pub fn accepted(summary: &Summary) -> Vec<String> {
    let mut notes = Vec::new();
    if summary.fixed > 0 {
        notes.push(format!(
            "Fixed {}. If a program writes the sitemap, fix that too",
            count(summary.fixed, "fault")
        ));
    }
    if summary.suppressed > 0 {
        notes.push(format!("The baseline accepts {}", count(summary.suppressed, "finding")));
    }
    if summary.stale > 0 {
        notes.push(format!(
            "The baseline also holds {} that no longer occurred (--update-baseline prunes it)",
            count(summary.stale, "finding")
        ));
    }
    notes
}

/// A line for each thing that was not checked, those that matter to the verdict first.
pub fn not_checked(summary: &Summary, most: usize, is_quiet: bool) -> Vec<String> {
    let (mut items, skipped): (Vec<_>, Vec<_>) =
        summary.not_checked.iter().partition(|item| item.gap.leaves_incomplete());
    if !is_quiet {
        items.extend(skipped);
    }
    let mut lines: Vec<_> = items.iter().take(most).map(|item| line(item)).collect();
    if let more @ 1.. = items.len().saturating_sub(most) {
        lines.push(format!("Not checked: {} more (--format json lists them)", thousands(more)));
    }
    lines
}

pub fn line(item: &NotChecked) -> String {
    format!("Not checked: {}", gap(item))
}

pub fn gap(item: &NotChecked) -> String {
    printable(&format!("{}: {}", clip(&item.target, 200), clip(&item.reason, 300))).into_owned()
}

/// Why the job could not be done, a line for each reason.
pub fn failures(report: &Report) -> impl Iterator<Item = String> {
    report.errors.iter().map(on_one_line)
}

pub fn on_one_line(error: &Error) -> String {
    error.to_string().lines().map(str::trim).join("; ")
}

/// "docs: 12 URLs, 12 pages, 1 error, 0 warnings", for each site of a run that has several.
pub fn site_lines(report: &Report) -> Vec<String> {
    let line = |site: &SiteSummary| {
        let name = printable(&site.name);
        if site.urls == 0 && site.failure.is_some() {
            return format!("{name}: could not be checked");
        }
        let mut parts = vec![count(site.urls, "URL")];
        parts.extend((site.pages > 0).then(|| count(site.pages, "page")));
        parts.extend([count(site.errors, "error"), count(site.warnings, "warning")]);
        parts.extend((!site.complete).then(|| "incomplete".to_owned()));
        format!("{name}: {}", parts.join(", "))
    };
    if report.sites.len() > 1 { report.sites.iter().map(line).collect() } else { Vec::new() }
}

/// Where most findings of a cause are, as in ", all under /products/, 40 in sitemap-2.xml". This
/// helps the reader to find the template that produced them.
pub fn whereabouts(cause: &Cause, report: &Report) -> String {
    let share = |number| if number == cause.count { "all".into() } else { thousands(number) };
    let section = cause
        .section()
        .filter(|(section, _)| *section != "/")
        .map(|(section, number)| format!("{} under {}", share(number), clip(section, 100)));
    let file = match cause.file() {
        _ if report.files.len() < 2 => None,
        Some((path, number)) => Some(format!("{} in {path}", share(number))),
        None => Some(format!("in {}", count(cause.by_file().len(), "file"))),
    };
    printable(&section.into_iter().chain(file).map(|clue| format!(", {clue}")).join(""))
        .into_owned()
}
