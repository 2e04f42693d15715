//! Lists of URLs and maps of redirects, as `urls` or another tool saved them.
//!
//! The start of a file gives its `Layout`, or the reason why the file is refused. The rest is
//! streamed, so the file may have any size.

mod cells;
mod columns;
mod document;
mod headings;
pub mod history;
mod lines;
mod marks;
mod omissions;
mod records;
mod rows;
mod sample;
mod table;

use std::io::{self, BufReader, Read};

use crate::pages::Row;
use crate::source::Source;
use crate::value::url::Address;
pub use document::document;
use lines::Lines;
pub use omissions::Omissions;
use sample::Sample;
use table::Table;

/// How many bytes at the start of a file are read to detect its layout.
pub const PREVIEW_BYTES: u64 = 256 << 10;

pub type Take<'a> = &'a mut dyn FnMut(Row);

/// What helps to read a list, besides its text.
#[derive(Clone, Copy, Default)]
pub struct ListContext<'a> {
    pub name: &'a str,
    /// The site that bare paths are on.
    pub address: Option<&'a Address>,
    /// What `--column` names.
    pub column: Option<&'a str>,
    /// Tells whether a URL is listed in the release that this list is compared with.
    pub is_listed: Option<&'a dyn Fn(&str) -> bool>,
}

/// What kind of list a file is, and where its URLs stand.
#[derive(Clone)]
pub enum Layout {
    History { delimiter: u8 },
    JsonLines,
    Lines(Lines),
    Table(Box<Table>),
}

/// Whether a file that starts like this is text, rather than XML or something packed.
pub fn is_text(start: &[u8]) -> bool {
    let text = Source::decode(start).text;
    let is_binary = text.chars().take(4).any(|c| c.is_control() && !c.is_whitespace());
    !is_binary && (text.starts_with("{\"") || !super::is_xml(&text))
}

/// Advice on what to export instead, if this is the name of a workbook or an archive. A zipped
/// sitemap is left to its own rule.
pub fn refusal(name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    match name.rsplit_once('.')?.1 {
        "xlsx" | "xls" | "ods" | "numbers" => Some("it is a workbook; export its sheet as CSV"),
        "zip" if !name.rsplit('/').next()?.contains("sitemap") && !name.ends_with(".xml.zip") => {
            Some(
                "it is an archive; unpack it, and name the CSV file in it, such as Table.csv or Pages.csv",
            )
        }
        _ => None,
    }
}

/// Whether a file that may also be a sitemap is a list. A text sitemap has no heading
/// and no bare paths, and may have commas in its URLs.
pub fn is_list(bytes: &[u8], context: &ListContext) -> bool {
    let is_named_sitemap = context.file_name().contains("sitemap") && !context.is_named_table();
    if is_named_sitemap || !is_text(&bytes[..bytes.len().min(4096)]) {
        return false;
    }
    let text = preview(bytes);
    let Some(first) = text.lines().map(str::trim).find(|line| !line.is_empty()) else {
        return false;
    };
    context.is_named_table()
        || first.starts_with("{\"url\"")
        || headings::is_page(first)
        || Sample::of(&text).is_some_and(|table| table.has_headings_over_urls())
        || (context.address.is_some() && first.starts_with('/') && !text.contains("://"))
}

impl Layout {
    /// Fails with what to do, when it is not clear which URLs are meant.
    pub fn of(bytes: &[u8], context: &ListContext) -> Result<Self, String> {
        let text = preview(bytes);
        if history::is_history(&text) {
            return Ok(Self::History { delimiter: history::delimiter(&text) });
        }
        if text.trim_start().starts_with('{') {
            return Ok(Self::JsonLines);
        }
        match Sample::of(&text) {
            Some(sample) if sample.is_table(context)? => {
                Ok(Self::Table(Table::of(&sample, context)?.into()))
            }
            _ => Lines::of(&text, context).map(Self::Lines),
        }
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Self::Table(table) if table.is_map())
    }

    /// As in "a list of the URLs under `Address`".
    pub fn in_words(&self) -> String {
        match self {
            Self::History { .. } => "a history of dates".into(),
            Self::JsonLines => "a list of URLs as JSON".into(),
            Self::Lines(lines) => lines.in_words(),
            Self::Table(table) => table.in_words(),
        }
    }

    /// Calls `take` for each row of the whole file.
    pub fn read(
        &self,
        file: impl Read,
        context: &ListContext,
        take: Take,
    ) -> io::Result<Omissions> {
        // Invalid UTF-8 is passed through, since it is an error only in a URL.
        let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        let text = BufReader::new(decoder.utf8_passthru(true).strip_bom(true).build(file));
        match self {
            Self::History { delimiter } => {
                history::read(text, *delimiter, take).map(|()| Omissions::default())
            }
            Self::JsonLines => records::read(text, take).map(|()| Omissions::default()),
            Self::Lines(lines) => lines.read(text, context, take),
            Self::Table(table) => table.read(text, context, take),
        }
    }
}

/// The whole lines of the file's start.
fn preview(bytes: &[u8]) -> String {
    let start = &bytes[..bytes.len().min(PREVIEW_BYTES as usize)];
    let mut text = Source::decode(start).text.into_owned();
    if start.len() == PREVIEW_BYTES as usize {
        text.truncate(text.rfind(['\n', '\r']).unwrap_or(text.len()));
    }
    text
}

impl ListContext<'_> {
    fn lists(&self, url: &str) -> bool {
        self.is_listed.is_some_and(|is_listed| is_listed(url))
    }

    fn file_name(&self) -> String {
        self.name.rsplit('/').next().unwrap_or_default().to_ascii_lowercase()
    }

    fn is_named_table(&self) -> bool {
        let name = self.file_name();
        name.ends_with(".csv") || name.ends_with(".tsv")
    }
}
