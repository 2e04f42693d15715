//! Finding the column of URLs in an export from Search Console, a crawler or a spreadsheet.

use std::io::Read;

use csv::StringRecord;
use itertools::Itertools;

use crate::source::quote;
use crate::value::url::starts_with_web_scheme as is_url;

pub const NO_URLS: &str = "no column holds URLs that start with `https://` or `http://`";
const DELIMITERS: [u8; 3] = *b"\t;,";
const SAMPLED_ROWS: usize = 500;
/// What tools call the column of a row's own page.
const HEADINGS: [&str; 12] = [
    "url",
    "urls",
    "address",
    "adresse",
    "loc",
    "page",
    "pages",
    "top pages",
    "page url",
    "full url",
    "landing page",
    "old url",
];

pub struct Layout {
    pub delimiter: u8,
    pub first_row: usize,
    pub url: usize,
    pub lastmod: Option<usize>,
    pub listed: Option<usize>,
    pub status: Option<usize>,
    pub indexable: Option<usize>,
    pub content: Option<usize>,
    /// Whether `urls` wrote it, so that a cell counts even if it is no valid URL.
    pub is_ours: bool,
}

/// What helps to tell a table with no header from URLs that hold commas.
pub struct Clues<'a> {
    pub name: &'a str,
    pub is_listed: &'a dyn Fn(&str) -> bool,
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
    let url = if is_ours { 0 } else { table.column_of_urls()? };
    let our_column = |name: &str| if is_ours { position(name) } else { None };
    Ok(Some(Layout {
        delimiter: table.delimiter,
        first_row: table.first_row,
        url,
        lastmod: position("lastmod"),
        listed: our_column("listed"),
        status: our_column("status"),
        indexable: our_column("indexable"),
        content: our_column("content"),
        is_ours,
    }))
}

fn is_heading(cell: &str) -> bool {
    HEADINGS.iter().any(|heading| cell.eq_ignore_ascii_case(heading))
}

impl Sample {
    /// `None` unless the delimiter splits the rows.
    fn of(preview: &str, delimiter: u8) -> Option<Self> {
        let mut rows: Vec<_> =
            rows(preview.as_bytes(), delimiter).map_while(Result::ok).take(SAMPLED_ROWS).collect();
        let has_url = |row: &StringRecord| row.iter().any(is_url);
        let named =
            rows.iter().take(20).position(|row| row.iter().any(is_heading) && !has_url(row));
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
        let name = clues.name.to_ascii_lowercase();
        let is_named_table = name.ends_with(".csv") || name.ends_with(".tsv");
        let is_no_url = |row: &StringRecord| {
            !is_url(&row[0]) || row.iter().skip(1).any(|cell| is_url(cell) || cell.contains(' '))
        };
        if self.delimiter == b'\t' || is_named_table || self.rows.iter().all(is_no_url) {
            return Ok(true);
        }
        if self.rows.iter().any(|row| (clues.is_listed)(&joined(row))) {
            return Ok(false);
        }
        if self.rows.iter().any(|row| (clues.is_listed)(&row[0])) {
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

    fn column_of_urls(&self) -> Result<usize, String> {
        let urls = self.rows.iter().flat_map(|row| row.iter().positions(is_url)).counts();
        let most = *urls.values().max().ok_or(NO_URLS)?;
        let heading = |column: usize| self.header.as_ref().and_then(|header| header.get(column));
        // A crawler's export also has the canonical and the redirect's target, which its heading sets apart.
        let full = urls
            .into_iter()
            .filter(|&(_, urls)| urls * 2 > most)
            .map(|(column, _)| column)
            .sorted()
            .collect_vec();
        let named = full
            .iter()
            .copied()
            .filter(|&column| heading(column).is_some_and(is_heading))
            .collect_vec();
        if let ([only], _) | (_, [only]) = (&full[..], &named[..]) {
            return Ok(*only);
        }
        let names = full
            .iter()
            .map(|&column| heading(column).map_or_else(|| format!("column {}", column + 1), quote))
            .join(" and ");
        Err(format!(
            "it is not clear which URLs are meant: {names} hold some; head the right column \
             `url`, or delete the others"
        ))
    }
}
