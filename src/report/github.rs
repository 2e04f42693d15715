//! Annotations for GitHub Actions.

use std::cmp::Reverse;
use std::io::{self, Write};

use foldhash::HashSet;
use itertools::Itertools;

use super::{Options, summary};
use crate::diagnostic::{Report, Severity};
use crate::source::printable;

pub fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let paths: foldhash::HashMap<_, _> = options
        .repository_paths(report)
        .into_iter()
        .map(|(path, shown)| (path, property(&shown)))
        .collect();
    // GitHub shows only ten annotations of each level for a step, so one of each rule goes first.
    let mut rules = HashSet::default();
    let (firsts, repeats): (Vec<_>, Vec<_>) =
        report.diagnostics.iter().partition(|diagnostic| rules.insert(diagnostic.rule));
    for diagnostic in
        firsts.into_iter().sorted_by_key(|diagnostic| Reverse(diagnostic.severity)).chain(repeats)
    {
        let start = diagnostic.start;
        let end = diagnostic.end;
        let level = if diagnostic.severity == Severity::Hint {
            "notice"
        } else {
            diagnostic.severity.name()
        };
        let file = &paths[&*diagnostic.path];
        if start.line == end.line {
            write!(
                out,
                "::{level} file={file},line={0},col={1},endLine={0},endColumn={2}",
                start.line, start.column, end.column
            )?;
        } else {
            write!(out, "::{level} file={file},line={},endLine={}", start.line, end.line)?;
        }
        writeln!(
            out,
            ",title={}::{}%0Ahelp: {}",
            diagnostic.rule,
            data(&diagnostic.message),
            data(&diagnostic.help)
        )?;
    }
    for failure in summary::failures(report) {
        writeln!(out, "::error title=sitemaplint::{}", data(&failure))?;
    }
    let notes = if options.is_quiet {
        summary::not_checked(&report.summary, 5, true)
    } else {
        summary::notes(&report.summary, 5)
    };
    for note in &notes {
        writeln!(out, "::notice title=sitemaplint::{}", data(note))?;
    }
    Ok(())
}

/// `printable` escapes line ends, so no text can start a second workflow command.
fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
