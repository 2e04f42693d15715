//! The history that `lastmod` keeps: CSV between a version line and an end line.

use foldhash::HashSet;
use std::io::{self, Read};

use super::Take;
use crate::pages::{Fingerprint, Fingerprints, PageState, Row};
use crate::source::{cell, quote};
use crate::value::date::Date;
use crate::value::url::starts_with_web_scheme;

const START: &str = "# sitemaplint history version ";
pub const FIRST_LINE: &str = "# sitemaplint history version 1";
pub const COLUMNS: [&str; 3] = ["url", "lastmod", "content"];
/// Shows that the file was not cut off. A count of rows would conflict in every merge.
pub const LAST_LINE: &str = "# end";

pub(super) fn is_history(preview: &str) -> bool {
    preview.trim_start().trim_start_matches('"').starts_with(START)
}

/// A spreadsheet may have saved the file with semicolons or tabs in place of commas.
pub(super) fn delimiter(preview: &str) -> u8 {
    preview.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',')
}

/// Fails at anything that `lastmod` would not have written, since skipping a row would lose a date.
pub(super) fn read(text: impl Read, delimiter: u8, take: Take) -> io::Result<()> {
    let mut has_ended = false;
    let mut fault = None;
    let mut urls = HashSet::default();
    for row in super::rows::reader(text, delimiter).into_records() {
        let row = row?;
        let cells: Vec<_> = row.iter().map(cell::unguarded).collect();
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        has_ended = cells[..filled] == [LAST_LINE] || (has_ended && filled == 0);
        let line = row.position().map_or(0, csv::Position::line);
        match (&cells[..filled], record(&cells)) {
            (_, Some(record)) if !urls.insert(record.url.to_owned()) => {
                fault.get_or_insert_with(|| {
                    format!("line {line} repeats {}; keep one of its rows", quote(record.url))
                });
            }
            (_, Some(record)) => take(record),
            ([] | [FIRST_LINE] | [LAST_LINE], _) => {}
            (headings, _) if headings.join(",").eq_ignore_ascii_case(&COLUMNS.join(",")) => {}
            ([first], _) if first.starts_with(START) => {
                return Err(io::Error::other(
                    "a later version of sitemaplint wrote it; use that version",
                ));
            }
            _ => {
                let text = quote(&cells.join(","));
                fault.get_or_insert_with(|| {
                    format!("line {line} is not a URL, a date and a fingerprint: {text}")
                });
            }
        }
    }
    if !has_ended {
        fault = Some(format!(
            "it is cut off: its last line is not `{LAST_LINE}`; restore it from a copy"
        ));
    }
    fault.map_or(Ok(()), |fault| Err(io::Error::other(fault)))
}

fn record<'a>(cells: &[&'a str]) -> Option<Row<'a>> {
    let &[url, lastmod, content, ref rest @ ..] = cells else { return None };
    let fingerprint = Fingerprint::parse(content);
    let is_valid = starts_with_web_scheme(url)
        && rest.iter().all(|cell| cell.is_empty())
        && (lastmod.is_empty() || Date::parse(lastmod).is_ok())
        && (content.is_empty() || fingerprint.is_some());
    let state = PageState { content: Fingerprints::stored(fingerprint), ..PageState::default() };
    is_valid.then(|| Row { lastmod: Some(lastmod), state: Some(state), ..Row::of(url) })
}
