//! Rows for a spreadsheet.

use std::io::{self, Write};

use crate::diagnostic::Report;
use crate::source::cell;

const COLUMNS: [&str; 9] =
    ["severity", "rule", "url", "section", "message", "help", "path", "line", "column"];

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    // Without a byte order mark, Excel reads accents in the system's old encoding.
    write!(out, "\u{feff}")?;
    write_row(COLUMNS, out)?;
    for found in &report.diagnostics {
        let [line, column] =
            [found.start.line, found.start.column].map(|number| number.to_string());
        write_row(
            [
                found.severity.name(),
                found.rule,
                found.url().unwrap_or_default(),
                found.section().unwrap_or_default(),
                &found.message,
                &found.help,
                &found.path,
                &line,
                &column,
            ],
            out,
        )?;
    }
    for item in &report.summary.not_checked {
        write_row(["not checked", "", "", "", &item.reason, "", &item.target, "", ""], out)?;
    }
    super::summary::failures(report).try_for_each(|failure| {
        write_row(["not checked", "", "", "", &failure, "", "", "", ""], out)
    })
}

/// The text as a single CSV cell, quoted and escaped.
pub fn as_cell(text: &str) -> String {
    let mut row = Vec::new();
    write_row([text], &mut row).expect("writing to memory does not fail");
    String::from_utf8_lossy(&row).trim_end_matches('\n').into()
}

pub fn write_row<'a>(
    cells: impl IntoIterator<Item = &'a str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut row = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    row.write_record(cells.into_iter().map(|text| cell::guarded(text).into_owned()))?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
