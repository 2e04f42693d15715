use std::io::{self, Write};

use super::Options;
use crate::diagnostic::Report;
use crate::source::{printable, safe_at_line_start};

pub fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    for diagnostic in &report.diagnostics {
        let path = safe_at_line_start(&diagnostic.path);
        let start = diagnostic.start;
        writeln!(
            out,
            "{path}:{}:{}: {} {}",
            start.line,
            start.column,
            options.tag(diagnostic),
            printable(&diagnostic.message)
        )?;
    }
    Ok(())
}
