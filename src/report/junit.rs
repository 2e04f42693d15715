//! JUnit XML: a suite for each file, a case for each finding, and a passing case for a clean file.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::summary;
use crate::diagnostic::{Diagnostic, Report};
use crate::source::printable;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let skipped = &report.summary.not_checked;
    let failed = report.errors.len();
    let unread: foldhash::HashSet<_> = skipped.iter().map(|item| &*item.target).collect();
    let whole = report.files.iter().map(|file| &*file.path).filter(|path| !unread.contains(path));
    let mut suites: BTreeMap<&str, &[Diagnostic]> = whole.map(|path| (path, &[][..])).collect();
    suites.extend(
        report
            .diagnostics
            .chunk_by(|a, b| a.path == b.path)
            .map(|findings| (&*findings[0].path, findings)),
    );
    let tests = suites.values().map(|findings| findings.len().max(1)).sum::<usize>()
        + skipped.len()
        + failed;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<testsuites name="sitemaplint" tests="{tests}" failures="{}">"#,
        report.diagnostics.len()
    )?;
    for (path, findings) in suites {
        write_file(&escape(path), findings, out)?;
    }
    if skipped.len() + failed > 0 {
        write_unchecked(report, out)?;
    }
    writeln!(out, "</testsuites>")
}

fn write_file(path: &str, findings: &[Diagnostic], out: &mut dyn Write) -> io::Result<()> {
    let tests = findings.len().max(1);
    let failures = findings.len();
    writeln!(out, r#"  <testsuite name="{path}" tests="{tests}" failures="{failures}">"#)?;
    if findings.is_empty() {
        writeln!(out, r#"    <testcase name="{path} has no findings" classname="{path}"/>"#)?;
    }
    // GitLab keeps only the first case of each name.
    let mut seen: foldhash::HashMap<_, usize> = Default::default();
    for Diagnostic { rule, severity, message, help, start, .. } in findings {
        let line = start.line;
        let column = start.column;
        let number = *seen.entry((rule, line, column)).and_modify(|seen| *seen += 1).or_insert(1);
        let repeat = if number > 1 { format!(" ({number})") } else { String::new() };
        write!(out, r#"    <testcase name="{rule} at {path}:{line}:{column}{repeat}""#)?;
        write!(out, r#" classname="{path}" file="{path}" line="{line}">"#)?;
        writeln!(
            out,
            r#"<failure type="{severity}" message="{}">{}</failure></testcase>"#,
            escape(message),
            escape(help)
        )?;
    }
    writeln!(out, "  </testsuite>")
}

fn write_unchecked(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let skipped = report.summary.not_checked.len();
    let errors = report.errors.len();
    write!(out, r#"  <testsuite name="not checked" tests="{}" failures="0""#, skipped + errors)?;
    writeln!(out, r#" errors="{errors}" skipped="{skipped}">"#)?;
    let mut case = |name: &str, element: &str, message: &str| {
        write!(out, r#"    <testcase name="{}" classname="not checked">"#, escape(name))?;
        writeln!(out, r#"<{element} message="{}"/></testcase>"#, escape(message))
    };
    report
        .summary
        .not_checked
        .iter()
        .try_for_each(|item| case(&item.target, "skipped", &item.reason))?;
    summary::failures(report).try_for_each(|failure| case(&failure, "error", &failure))?;
    writeln!(out, "  </testsuite>")
}

fn escape(text: &str) -> std::borrow::Cow<'_, str> {
    htmlize::escape_attribute(printable(text))
}
