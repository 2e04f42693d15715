//! A block for each cause, worst and largest first, since people fix causes and not findings.

use std::io::{self, Write};

use foldhash::HashMap;
use itertools::Itertools;

use super::{Options, snippet, summary};
use crate::diagnostic::{Cause, Diagnostic, Report};
use crate::source::{count, printable, thousands};

/// How many findings of a cause get an excerpt. A run with at most twice this many findings in
/// total shows every finding of each small cause.
pub const EXCERPTS: usize = 10;
/// The most findings that a cause may have and still count as small.
const SMALL_CAUSE: usize = 5;
const MOST_CAUSES_OF_A_RULE: usize = 5;

pub fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let total = report.summary.findings();
    let is_unfolded = |cause: &Cause| {
        options.shows_all || cause.count <= if total <= 2 * EXCERPTS { SMALL_CAUSE } else { 1 }
    };
    let by_cause = report
        .diagnostics
        .iter()
        .filter(|found| is_unfolded(&report.causes.all[found.cause]))
        .into_group_map_by(|found| found.cause);
    let mut ranks = HashMap::<_, usize>::default();
    let mut minor = Vec::new();
    for (index, cause) in report.causes.all.iter().enumerate() {
        let rank = *ranks.entry(cause.key.rule).and_modify(|rank| *rank += 1).or_default();
        match by_cause.get(&index) {
            _ if rank >= MOST_CAUSES_OF_A_RULE && total > 2 * EXCERPTS && !options.shows_all => {
                minor.push(cause)
            }
            Some(each) => each.iter().try_for_each(|found| {
                write_one(found, options, out).and_then(|()| writeln!(out))
            })?,
            None => {
                write_one(&report.diagnostics[cause.example], options, out)?;
                let clue = format_args!(
                    "{} like this{}",
                    thousands(cause.count),
                    summary::whereabouts(cause, report)
                );
                writeln!(
                    out,
                    "  {} (--show-all lists them)\n",
                    options.paint(anstyle::Style::new().bold(), clue)
                )?;
            }
        }
    }
    for alike in minor
        .into_iter()
        .into_group_map_by(|cause| cause.key.rule)
        .into_values()
        .sorted_by_key(|alike| alike[0].example)
    {
        let tag = options.tag(&report.diagnostics[alike[0].example]);
        let findings = alike.iter().map(|cause| cause.count).sum();
        writeln!(
            out,
            "{tag}: {} more from {} (--show-all lists them)\n",
            thousands(findings),
            count(alike.len(), "smaller cause")
        )?;
    }
    Ok(())
}

fn write_one(diagnostic: &Diagnostic, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let bold = anstyle::Style::new().bold();
    writeln!(
        out,
        "{}: {}",
        options.tag(diagnostic),
        options.paint(bold, printable(&diagnostic.message))
    )?;
    match snippet::render(diagnostic, options.is_colored) {
        Some(snippet) => write!(out, "{snippet}")?,
        None => {
            writeln!(out, "  {}: {}", options.paint(bold, "file"), printable(&diagnostic.path))?
        }
    }
    for related in &diagnostic.related {
        let path = printable(&related.path);
        let start = related.start;
        writeln!(
            out,
            "  {}: {} at {path}:{}:{}: `{}`",
            options.paint(bold, "note"),
            related.message,
            start.line,
            start.column,
            related.text
        )?;
    }
    writeln!(out, "  {}: {}", options.paint(bold, "help"), printable(&diagnostic.help))
}
