//! The closing lines of a report for people.

use std::io::{self, Write};

use itertools::Itertools;

use super::Options;
use crate::diagnostic::Summary;
use crate::source::{clip, count, printable, thousands};

const MOST_NOT_CHECKED: usize = 5;

pub fn write(summary: &Summary, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let most = if options.shows_all { usize::MAX } else { MOST_NOT_CHECKED };
    for note in notes(summary, most) {
        writeln!(out, "{note}")?;
    }
    writeln!(
        out,
        "{}",
        options.paint(
            anstyle::Style::new().bold(),
            format_args!("{}: {}{}", scope(summary), counts(summary), fixes(summary))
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

/// "1 error, 2 warnings"
pub fn counts(summary: &Summary) -> String {
    let counts =
        [(summary.errors, "error"), (summary.warnings, "warning"), (summary.hints, "hint")];
    match counts
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|&(number, noun)| count(number, noun))
        .join(", ")
    {
        none if none.is_empty() && summary.suppressed > 0 => "no new problems".into(),
        none if none.is_empty() => "no problems".into(),
        some => some,
    }
}

fn fixes(summary: &Summary) -> String {
    let share = |number| {
        if number > 1 && number == summary.errors + summary.warnings + summary.hints {
            "all".into()
        } else {
            thousands(number)
        }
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

/// What the run assumed, changed, accepted and left out.
pub fn notes(summary: &Summary, most_not_checked: usize) -> Vec<String> {
    let inferred = summary
        .inferred_addresses
        .iter()
        .map(|address| format!("Took the site's address to be {address} (--base-url sets it)"));
    let listed = summary.not_checked.iter().take(most_not_checked);
    let mut notes: Vec<_> = inferred
        .chain(listed.map(|item| {
            format!("Not checked: {}: {}", clip(&item.target, 200), clip(&item.reason, 300))
        }))
        .collect();
    if let more @ 1.. = summary.not_checked.len().saturating_sub(most_not_checked) {
        notes.push(format!("Not checked: {} more (--show-all lists them)", thousands(more)));
    }
    if summary.fixed > 0 {
        notes.push(format!(
            "Fixed {}. If a program writes the sitemap, mend that too",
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
    notes.iter().map(|note| printable(note).into_owned()).collect()
}
