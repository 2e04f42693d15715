//! GitLab's code quality report.

use std::io::{self, Write};

use serde::Serialize;

use super::{Options, fingerprinted, summary};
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
    path: std::borrow::Cow<'a, str>,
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
            path: paths[&*diagnostic.path].as_str().into(),
            lines: Lines { begin: diagnostic.start.line },
        },
    });
    let unchecked = report
        .summary
        .not_checked
        .iter()
        .map(|item| (summary::line(item), "not-checked", "info", &*item.target));
    let failures =
        summary::failures(report).map(|failure| (failure, "failed-run", "major", "sitemaplint"));
    let others = unchecked.chain(failures).map(|(description, check_name, severity, path)| Issue {
        fingerprint: format!("{:016x}", xxhash_rust::xxh3::xxh3_64(description.as_bytes())),
        description,
        check_name,
        severity,
        location: Location {
            path: options.repository_path(path).into(),
            lines: Lines { begin: 1 },
        },
    });
    super::json::write_line(&issues.chain(others).collect::<Vec<_>>(), out)
}
