use std::io::{self, Write};

use serde::Serialize;

use crate::diagnostic::{Cause, Diagnostic, Report, Summary};
use crate::diagnostic::{Gap, NotChecked, SiteSummary};
use crate::source::is_unprintable;

pub const VERSION: u32 = 1;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        version: u32,
        diagnostics: &'a [Diagnostic],
        causes: Vec<serde_json::Value>,
        sites: &'a [SiteSummary],
        summary: Summary,
    }
    let cause = |cause: &Cause| {
        let example = &report.diagnostics[cause.example];
        let section = cause.section();
        let file = cause.file();
        serde_json::json!({
            "rule": example.rule, "severity": example.severity, "count": cause.count,
            "example": cause.example, "section": section.map(|(section, _)| section),
            "path": file.map(|(path, _)| path),
        })
    };
    let causes = report.causes.all.iter().map(cause).collect();
    write_line(
        &Document {
            version: VERSION,
            diagnostics: &report.diagnostics,
            causes,
            sites: &report.sites,
            summary: with_failed_inputs(report),
        },
        out,
    )
}

/// JSON has no field for the report's errors, so each input that failed is listed as not checked.
fn with_failed_inputs(report: &Report) -> Summary {
    let mut summary = report.summary.clone();
    for site in &report.sites {
        if let Some(failure) = &site.failure
            && !report.summary.not_checked.iter().any(|item| item.target == site.name)
        {
            let reason = super::summary::on_one_line(failure);
            summary.not_checked.push(NotChecked {
                target: site.name.clone(),
                reason,
                gap: Gap::Unread,
            });
        }
    }
    summary
}

/// JSON that is safe on a terminal and inside an HTML script element.
pub fn write_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    // serde_json makes many tiny writes. The buffer saves a dynamic call for each.
    let mut out = io::BufWriter::new(out);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, EscapingFormatter))?;
    out.write_all(b"\n")?;
    out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

struct EscapingFormatter;

impl serde_json::ser::Formatter for EscapingFormatter {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        let is_plain =
            fragment.bytes().fold(true, |is_plain, byte| is_plain & (byte != b'<') & (byte < 0x7f));
        let mut copied = 0;
        if !is_plain {
            for (offset, found) in
                fragment.match_indices(|character| character == '<' || is_unprintable(character))
            {
                out.write_all(&fragment.as_bytes()[copied..offset])?;
                found.encode_utf16().try_for_each(|unit| write!(out, "\\u{unit:04x}"))?;
                copied = offset + found.len();
            }
        }
        out.write_all(&fragment.as_bytes()[copied..])
    }
}
