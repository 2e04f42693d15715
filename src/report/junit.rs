//! JUnit XML: a suite for each file, a case for each finding, and a passing case for a clean file.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::diagnostic::{Diagnostic, Report};
use crate::source::printable;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut suites: BTreeMap<&str, &[Diagnostic]> =
        report.files.iter().map(|(path, _)| (&**path, &[][..])).collect();
    suites.extend(
        report
            .diagnostics
            .chunk_by(|a, b| a.path == b.path)
            .map(|findings| (&*findings[0].path, findings)),
    );
    let tests: usize = suites.values().map(|findings| findings.len().max(1)).sum();

    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<testsuites name="sitemaplint" tests="{tests}" failures="{}">"#,
        report.diagnostics.len()
    )?;
    for (path, findings) in suites {
        let path = escape(path);
        writeln!(
            out,
            r#"  <testsuite name="{path}" tests="{}" failures="{}">"#,
            findings.len().max(1),
            findings.len()
        )?;
        if findings.is_empty() {
            writeln!(out, r#"    <testcase name="no problems" classname="{path}"/>"#)?;
        }
        for Diagnostic { rule, severity, message, help, start, .. } in findings {
            let (line, column) = (start.line, start.column);
            write!(
                out,
                r#"    <testcase name="{rule} at {line}:{column}" classname="{path}" file="{path}" line="{line}">"#
            )?;
            writeln!(
                out,
                r#"<failure type="{severity}" message="{}">{}</failure></testcase>"#,
                escape(message),
                escape(help)
            )?;
        }
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn escape(text: &str) -> std::borrow::Cow<'_, str> {
    htmlize::escape_attribute(printable(text))
}
