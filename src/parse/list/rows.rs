//! Reads the rows of a CSV file, and fails rather than lose rows to an unclosed quote.

use std::io::{self, Read};

use csv::ByteRecord;

use super::cells::{is_word, may_be_url};

/// A sentinel row that is appended to the file. The `csv` crate does not report an unclosed quote,
/// but the sentinel then ends up inside a cell.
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

/// Each row with the line that it starts in.
pub fn read(
    text: impl Read,
    delimiter: u8,
    has_crlf: bool,
) -> impl Iterator<Item = io::Result<(u64, ByteRecord)>> {
    let mut reader = reader(text.chain(END), delimiter);
    let mut next_row = move || {
        let mut row = ByteRecord::new();
        if !reader.read_byte_record(&mut row)? || row.as_slice() == END.trim_ascii() {
            return Ok(None);
        }
        // `row.position()` points at any blank lines before the row, so count back from the
        // reader's position. With CRLF, the reader has not yet passed the row's line feed.
        let line_ends = memchr::memchr_iter(b'\n', row.as_slice()).count() + usize::from(!has_crlf);
        let line = reader.position().line().saturating_sub(line_ends as u64).max(1);
        if row
            .iter()
            .any(|cell| cell.ends_with(END.trim_ascii()) || holds_a_row(cell, delimiter, row.len()))
        {
            let line = row.position().map_or(line, |start| start.line() + u64::from(has_crlf));
            return Err(io::Error::other(format!(
                "a quote that opens in line {line} is not closed in that row; close it, or write it twice as `\"\"` within quotes"
            )));
        }
        Ok(Some((line, row)))
    };
    std::iter::from_fn(move || next_row().transpose())
}

/// Whether a later line of the cell looks like a row of the table, which suggests an unclosed
/// quote.
fn holds_a_row(cell: &[u8], delimiter: u8, columns: usize) -> bool {
    let is_row = |line: &[u8]| {
        let line = String::from_utf8_lossy(line);
        let cells: Vec<_> = line.split(char::from(delimiter)).collect();
        cells.len() > 1
            && (cells.iter().any(|cell| is_word(cell) && may_be_url(cell))
                || (cells.len() >= columns && is_word(cells[0]) && is_word(cells[1])))
    };
    cell.split(|byte| b"\r\n".contains(byte)).skip(1).any(is_row)
}
