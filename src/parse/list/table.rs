//! Finding the column of URLs in an export from Search Console, a crawler or a spreadsheet.

use std::cmp::Reverse;
use std::io::Read;

use csv::StringRecord;
use itertools::Itertools;

use super::{Clues, headings};
use crate::pages::Row;
use crate::source::quote;
use crate::value::url::starts_with_web_scheme;

pub const NO_URLS: &str =
    "no column holds URLs that start with `https://` or `http://`, or paths that start with `/`";
const DELIMITERS: [u8; 3] = *b"\t;,";
const SAMPLED_ROWS: usize = 500;

pub struct Layout {
    pub delimiter: u8,
    pub first_row: usize,
    pub url: usize,
    /// In a map of redirects, the column of new URLs.
    pub expected: Option<usize>,
    pub lastmod: Option<usize>,
    pub listed: Option<usize>,
    pub status: Option<usize>,
    pub indexable: Option<usize>,
    pub reason: Option<usize>,
    pub content: Option<usize>,
    /// Whether `urls` wrote it, so that a cell counts even if it is no valid URL.
    pub is_ours: bool,
}

/// Whether a cell is a URL or a bare path.
pub fn is_location(cell: &str) -> bool {
    starts_with_web_scheme(cell) || cell.starts_with('/')
}

/// Whether the text is a table of URLs under a header.
pub fn has_header(preview: &str) -> bool {
    let mut tables = DELIMITERS.iter().filter_map(|&delimiter| Sample::of(preview, delimiter));
    tables.any(|table| table.header.is_some() && table.rows.iter().flatten().any(is_location))
}

/// The start of a file, split at one delimiter.
struct Sample {
    delimiter: u8,
    header: Option<StringRecord>,
    first_row: usize,
    rows: Vec<StringRecord>,
}

pub fn rows(text: impl Read, delimiter: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text)
        .into_records()
}

/// `None` when each line is one URL.
pub fn layout(preview: &str, clues: &Clues) -> Result<Option<Layout>, String> {
    if preview.lines().next().is_some_and(|line| line.trim().eq_ignore_ascii_case("url")) {
        return Ok(None);
    }
    let tables = DELIMITERS.iter().filter_map(|&delimiter| Sample::of(preview, delimiter));
    let Some(table) = tables.min_by_key(|table| table.header.is_none()) else { return Ok(None) };
    if table.header.is_none() && !table.is_surely_one(clues)? {
        return Ok(None);
    }
    let position =
        |name: &str| table.header.as_ref()?.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    let is_ours = position("url") == Some(0) && position("lastmod") == Some(1);
    let (url, expected) = match table.columns_of_map() {
        _ if is_ours => (0, None),
        Some((old, new)) => (old, Some(new)),
        None => (table.column_of_urls()?, None),
    };
    let our_column = |name: &str| if is_ours { position(name) } else { None };
    Ok(Some(Layout {
        delimiter: table.delimiter,
        first_row: table.first_row,
        url,
        expected,
        lastmod: position("lastmod"),
        listed: our_column("listed"),
        status: our_column("status"),
        indexable: our_column("indexable"),
        reason: our_column("reason"),
        content: our_column("content"),
        is_ours,
    }))
}

impl Sample {
    /// `None` unless the delimiter splits the rows.
    fn of(preview: &str, delimiter: u8) -> Option<Self> {
        let mut rows: Vec<_> =
            rows(preview.as_bytes(), delimiter).map_while(Result::ok).take(SAMPLED_ROWS).collect();
        let has_url = |row: &StringRecord| row.iter().any(is_location);
        let named =
            rows.iter().take(20).position(|row| row.iter().any(headings::is_page) && !has_url(row));
        let first_row = named
            .map(|header| header + 1)
            .or_else(|| rows.iter().position(has_url))
            .unwrap_or(rows.len().min(1));
        let header = rows
            .drain(..first_row)
            .rfind(|row| row.iter().any(|cell| !cell.is_empty()))
            .filter(|header| header.len() > 1);
        let split = rows.iter().filter(|row| row.len() > 1).count();
        let is_split = if header.is_some() {
            split * 2 >= rows.len()
        } else {
            split > 0 && split * 10 >= rows.len() * 9
        };
        is_split.then_some(Self { delimiter, header, first_row, rows })
    }

    /// `https://example.com/map/52,13` may be one URL, or a URL and a number.
    fn is_surely_one(&self, clues: &Clues) -> Result<bool, String> {
        let joined = |row: &StringRecord| row.iter().join(&char::from(self.delimiter).to_string());
        let is_no_url = |row: &StringRecord| {
            !is_location(&row[0])
                || row.iter().skip(1).any(|cell| is_location(cell) || cell.contains(' '))
        };
        if self.delimiter == b'\t' || clues.is_named_table() || self.rows.iter().all(is_no_url) {
            return Ok(true);
        }
        if self.rows.iter().any(|row| clues.lists(&joined(row))) {
            return Ok(false);
        }
        if self.rows.iter().any(|row| clues.lists(&row[0])) {
            return Ok(true);
        }
        if self
            .rows
            .iter()
            .any(|row| row.get(1).is_none_or(|cell| cell.contains(char::is_alphabetic)))
        {
            return Ok(false);
        }
        Err(format!(
            "{} may be one URL, or a URL and further columns; name the file `.csv` if it is a \
             table, or add a first line `url` if it is not",
            quote(&joined(&self.rows[0]))
        ))
    }

    fn heading(&self, column: usize) -> Option<&str> {
        self.header.as_ref()?.get(column)
    }

    /// For each column that has any, how many URLs it holds.
    fn urls_by_column(&self) -> std::collections::HashMap<usize, usize> {
        self.rows.iter().flat_map(|row| row.iter().positions(is_location)).counts()
    }

    /// The columns of old and of new URLs, if the headings make it a map of redirects.
    fn columns_of_map(&self) -> Option<(usize, usize)> {
        let (urls, header) = (self.urls_by_column(), self.header.as_ref()?);
        let count = |column: &usize| urls.get(column).copied().unwrap_or(0);
        let fullest = |fits: fn(&str) -> bool| {
            header.iter().positions(fits).min_by_key(|column| Reverse(count(column)))
        };
        let with_urls = |fits| fullest(fits).filter(|column| count(column) > 0);
        // A map may retire every URL, and so have no new one.
        let new = with_urls(headings::is_new).or_else(|| {
            fullest(headings::is_surely_new).filter(|&column| {
                self.rows.iter().filter_map(|row| row.get(column)).any(Row::is_retirement)
            })
        });
        let page = with_urls(headings::is_page);
        with_urls(headings::is_old)
            .zip(new)
            .or(with_urls(headings::is_surely_old).zip(page))
            .or(page.zip(with_urls(headings::is_surely_new)))
    }

    fn column_of_urls(&self) -> Result<usize, String> {
        let mut urls = self.urls_by_column();
        if urls.len() > 1 {
            urls.retain(|&column, _| !self.heading(column).is_some_and(headings::is_canonical));
        }
        let most = *urls.values().max().ok_or(NO_URLS)?;
        let heading = |column: usize| self.heading(column);
        // With no heading to tell, a second column of URLs may be a map's, however few it holds.
        let is_named = |column: &usize| heading(*column).is_some_and(headings::is_page);
        let fewest = if urls.keys().any(is_named) { most / 2 } else { 0 };
        // A crawler's export also has the redirect's target, which its heading sets apart.
        let full = urls
            .into_iter()
            .filter(|&(_, urls)| urls > fewest)
            .map(|(column, _)| column)
            .sorted()
            .collect_vec();
        let named = full.iter().copied().filter(is_named).collect_vec();
        if let ([only], _) | (_, [only]) = (&full[..], &named[..]) {
            return Ok(*only);
        }
        let names = full
            .iter()
            .map(|&column| heading(column).map_or_else(|| format!("column {}", column + 1), quote))
            .join(" and ");
        Err(format!(
            "it is not clear which URLs are meant: {names} hold some; write `url` above the \
             one that you mean, or for a map of redirects write `old` and `new` above the two"
        ))
    }
}
