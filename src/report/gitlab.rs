//! GitLab's code quality report.

use std::io::{self, Write};

use serde::Serialize;

use super::{Options, fingerprinted};
use crate::diagnostic::{Report, Severity};

#[derive(Serialize)]
struct Issue<'a> {
    description: String,
    check_name: &'a str,
    fingerprint: String,
    severity: &'a str,
    location: Location<'a>,
}

#[derive(Serialize)]
struct Location<'a> {
    path: &'a str,
    lines: Lines,
}

#[derive(Serialize)]
struct Lines {
    begin: u32,
}

pub fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let paths = options.repository_paths(report);
    let issues = fingerprinted(report).map(|(diagnostic, fingerprint)| Issue {
        description: diagnostic.with_help(),
        check_name: diagnostic.rule,
        fingerprint,
        severity: match diagnostic.severity {
            Severity::Hint => "info",
            Severity::Warning => "minor",
            Severity::Error => "major",
        },
        location: Location {
            path: &paths[&*diagnostic.path],
            lines: Lines { begin: diagnostic.start.line },
        },
    });
    super::json::write_line(&issues.collect::<Vec<_>>(), out)
}
