//! The first rows of a table: its delimiter, its headings, and what its columns hold.

use csv::StringRecord;
use itertools::Itertools;

use super::cells::{is_slug, is_url, may_be_url};
use super::{ListContext, headings, rows};
use crate::source::quote;

const DELIMITERS: [u8; 3] = *b"\t;,";
const SAMPLED_ROWS: usize = 500;
/// An export may have a title and remarks above its headings.
const MOST_ROWS_ABOVE: usize = 20;

pub struct Sample {
    pub delimiter: u8,
    pub has_crlf: bool,
    /// Empty when the table has none.
    pub headings: Vec<String>,
    /// How many rows come before the first one with data.
    pub first_row: usize,
    pub rows: Vec<StringRecord>,
}

impl Sample {
    /// `None` unless some delimiter splits the rows.
    pub fn of(text: &str) -> Option<Self> {
        if text.lines().next().is_some_and(|line| line.trim().eq_ignore_ascii_case("url")) {
            return None;
        }
        let samples =
            DELIMITERS.into_iter().filter_map(|delimiter| Self::split_at(delimiter, text));
        samples.min_by_key(|sample| sample.headings.is_empty())
    }

    fn split_at(delimiter: u8, text: &str) -> Option<Self> {
        let records = rows::reader(text.as_bytes(), delimiter).into_records();
        let mut rows = records.map_while(Result::ok).take(SAMPLED_ROWS).collect_vec();
        let has_url = |row: &StringRecord| row.iter().any(is_url);
        let is_known = |row: &StringRecord| {
            let has =
                |fits: fn(&str) -> bool| row.iter().any(|cell| fits(cell) && !cell.contains('/'));
            !has_url(row)
                && (has(headings::is_page) || (has(headings::is_old) && has(headings::is_new)))
        };
        let first_row = (rows.iter().take(MOST_ROWS_ABOVE).position(is_known).map(|row| row + 1))
            .or_else(|| {
                rows.iter().position(|row| {
                    has_url(row) || row.get(0).is_some_and(|cell| may_be_url(cell) && is_slug(cell))
                })
            })
            .unwrap_or(rows.len().min(1));
        let above = rows.drain(..first_row).rfind(|row| row.iter().any(|cell| !cell.is_empty()));
        let headings =
            above.iter().filter(|row| row.len() > 1).flatten().map(String::from).collect_vec();
        let split = rows.iter().filter(|row| row.len() > 1).count();
        let is_split = match headings.is_empty() {
            true => split > 0 && split * 10 >= rows.len() * 9,
            false => {
                split * 2 >= rows.len() || rows.iter().flatten().any(|cell| cell.contains('\n'))
            }
        };
        is_split.then_some(Self {
            delimiter,
            has_crlf: text.contains("\r\n"),
            headings,
            first_row,
            rows,
        })
    }

    pub fn has_headings_over_urls(&self) -> bool {
        let is_url_here = |cell| {
            is_url(cell)
                || (may_be_url(cell)
                    && self
                        .headings
                        .iter()
                        .any(|own| headings::is_old(own) || headings::is_page(own)))
        };
        !self.headings.is_empty() && self.rows.iter().flatten().any(is_url_here)
    }

    /// With no headings, `https://example.com/map/52,13` may be one URL, or a URL and a number.
    pub fn is_table(&self, context: &ListContext) -> Result<bool, String> {
        let joined = |row: &StringRecord| row.iter().join(&char::from(self.delimiter).to_string());
        let is_no_url = |row: &StringRecord| {
            !is_url(&row[0]) || row.iter().skip(1).any(|cell| is_url(cell) || cell.contains(' '))
        };
        let has_no_number =
            |row: &StringRecord| row.get(1).is_none_or(|cell| cell.contains(char::is_alphabetic));
        let is_plain =
            !self.headings.is_empty() || self.delimiter == b'\t' || context.is_named_table();
        if is_plain || self.rows.iter().all(is_no_url) {
            Ok(true)
        } else if self.rows.iter().any(|row| context.lists(&joined(row))) {
            Ok(false)
        } else if self.rows.iter().any(|row| context.lists(&row[0])) {
            Ok(true)
        } else if self.rows.iter().any(has_no_number) {
            Ok(false)
        } else {
            Err(format!(
                "{} may be one URL, or a URL and further columns; name the file `.csv` if it is a \
                 table, or add a first line `url` if it is not",
                quote(&joined(&self.rows[0]))
            ))
        }
    }

    pub fn columns(&self) -> std::ops::Range<usize> {
        0..self.rows.iter().map(StringRecord::len).fold(self.headings.len(), usize::max)
    }

    pub fn heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", String::as_str)
    }

    pub fn column_headed(&self, name: &str) -> Option<usize> {
        self.headings
            .iter()
            .position(|heading| heading.to_lowercase() == name.trim().to_lowercase())
    }

    /// The column's name for use in messages.
    pub fn name(&self, column: usize) -> String {
        match self.heading(column) {
            "" => format!("column {}", column + 1),
            heading => quote(heading),
        }
    }

    /// How many of the column's cells pass the test.
    pub fn count(&self, column: usize, test: fn(&str) -> bool) -> usize {
        self.rows.iter().filter(|row| row.get(column).is_some_and(test)).count()
    }
}
