//! The rows of a CSV file, of which none is lost to a stray quote.

use std::io::{self, Read};

use csv::ByteRecord;

use super::cells::may_be_url;

/// It is put after the file. The `csv` crate ends an open quote in silence, and only then is this
/// not a row of its own.
const END: &[u8] = b"\n\x03\n";

pub fn reader<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text)
}

/// Each row with its line.
pub fn read(text: impl Read, delimiter: u8) -> impl Iterator<Item = io::Result<(u64, ByteRecord)>> {
    let records = reader(text.chain(END), delimiter).into_byte_records();
    records.filter_map(move |row| {
        let row = match row {
            Ok(row) if row.as_slice() == END.trim_ascii() => return None,
            Ok(row) => row,
            Err(cause) => return Some(Err(cause.into())),
        };
        let line = row.position().map_or(0, csv::Position::line);
        Some(match row.iter().any(|cell| holds_further_rows(cell, delimiter)) {
            true => Err(io::Error::other(format!(
                "a quote that opens in line {line} is not closed in that row; close it, or write it twice as `\"\"` within quotes"
            ))),
            false => Ok((line, row)),
        })
    })
}

/// A cell may have several lines, but not the end of the file, nor a line that is a row with a URL.
fn holds_further_rows(cell: &[u8], delimiter: u8) -> bool {
    let is_row = |line: &[u8]| {
        let line = String::from_utf8_lossy(line);
        let mut cells = line.split(char::from(delimiter));
        line.contains(char::from(delimiter)) && cells.any(may_be_url)
    };
    cell.ends_with(END.trim_ascii())
        || cell.split(|byte| b"\r\n".contains(byte)).skip(1).any(is_row)
}
