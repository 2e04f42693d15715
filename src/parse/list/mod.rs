//! Lists of URLs that `urls` or another tool saved. They are streamed, and so may have any size.

mod document;
mod headings;
pub mod history;
mod table;

use crate::pages::Fingerprints;
use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use itertools::Itertools;

pub use document::{document, is_export};

use crate::model::Context;
use crate::pages::{Fingerprint, PageState, Row};
use crate::source::{Source, cell, count, quote};
use crate::value::url::Address;
use table::{Layout, is_location};

/// How much of a file's start tells what it is.
pub const PREVIEW_BYTES: u64 = 256 << 10;
const MOST_EXAMPLES: usize = 3;

pub type Take<'a> = &'a mut dyn FnMut(Row);

/// What helps to read a list, besides its text.
#[derive(Clone, Copy, Default)]
pub struct Clues<'a> {
    pub name: &'a str,
    /// The site that bare paths are on.
    pub address: Option<&'a Address>,
    /// Whether the release that it is compared with has a URL.
    pub is_listed: Option<&'a dyn Fn(&str) -> bool>,
}

/// The cells that were passed over because they hold no URL.
#[derive(Default)]
pub struct PassedOver {
    count: usize,
    examples: Vec<String>,
}

#[derive(serde::Deserialize)]
struct Record {
    url: String,
    lastmod: Option<String>,
    /// False for a page that only a crawl found.
    listed: Option<bool>,
    status: Option<u16>,
    indexable: Option<bool>,
    reason: Option<String>,
    content: Option<String>,
}

/// Whether a file that starts like this is a list, rather than XML or something packed.
pub fn is_list(preview: &[u8]) -> bool {
    let text = Source::decode(preview).text;
    let is_binary = text.chars().take(4).any(|c| c.is_control() && !c.is_whitespace());
    !is_binary && (text.starts_with("{\"") || !super::is_xml(&text))
}

/// What to export instead, if this is the name of a workbook or an archive. A zipped sitemap has a rule of its own.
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

pub fn read(list: impl Read, clues: &Clues, take: Take) -> io::Result<PassedOver> {
    let text = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build(list);
    read_decoded(text, clues, take)
}

fn read_decoded(mut text: impl Read, clues: &Clues, take: Take) -> io::Result<PassedOver> {
    let mut start = Vec::new();
    (&mut text).take(PREVIEW_BYTES).read_to_end(&mut start)?;
    let (preview, whole) = (String::from_utf8_lossy(&start), BufReader::new(start.chain(text)));
    if history::is_history(&preview) {
        return history::read(whole, &preview, take).map(|()| PassedOver::default());
    }
    if preview.trim_start().starts_with('{') {
        return read_records(whole, take).map(|()| PassedOver::default());
    }
    match table::layout(&preview, clues).map_err(io::Error::other)? {
        Some(layout) => read_table(whole, &layout, clues, take),
        None => read_lines(whole, clues, take),
    }
}

fn read_records(text: impl Read, take: Take) -> io::Result<()> {
    for record in serde_json::Deserializer::from_reader(text).into_iter() {
        let Record { url, lastmod, listed, status, indexable, reason, content } = record?;
        let content = Fingerprints::stored(content.as_deref().and_then(Fingerprint::parse));
        let has_pages = listed.is_some() || status.is_some();
        let state = has_pages.then_some(PageState { status, indexable, content });
        if listed != Some(false) {
            take(Row {
                lastmod: lastmod.as_deref(),
                state,
                reason: reason.as_deref(),
                ..Row::of(&url)
            });
        }
    }
    Ok(())
}

/// In a list that `urls` wrote.
const SITEMAP_COLUMN: usize = 4;

fn read_table(
    text: impl Read,
    layout: &Layout,
    clues: &Clues,
    take: Take,
) -> io::Result<PassedOver> {
    let mut passed_over = PassedOver::default();
    for row in table::rows(text, layout.delimiter).skip(layout.first_row) {
        let row = row?;
        let cell = |column: Option<usize>| {
            row.get(column?).map(cell::unguarded).filter(|cell| !cell.is_empty())
        };
        if layout.content.is_some_and(|column| row.len() <= column)
            && cell(Some(layout.url)).is_some_and(is_location)
        {
            let line = row.position().map_or(0, csv::Position::line);
            return Err(io::Error::other(format!("it is cut off in line {line}")));
        }
        // A spreadsheet saves these in capitals.
        let truth = |column| cell(column)?.to_ascii_lowercase().parse::<bool>().ok();
        if truth(layout.listed) == Some(false) {
            continue;
        }
        // Our own lists hold faulty URLs too. A row that a spreadsheet has added, such as a total, names no sitemap.
        let is_saved = |url: &str| {
            layout.is_ours && (url.contains('/') || cell(Some(SITEMAP_COLUMN)).is_some())
        };
        let written = match cell(Some(layout.url)) {
            Some(url) if is_location(url) || is_saved(url) => url,
            other => {
                let first = other.or_else(|| row.iter().find(|cell| !cell.is_empty()));
                first.into_iter().for_each(|cell| passed_over.add(cell));
                continue;
            }
        };
        let expected = match cell(layout.expected) {
            Some(target) if is_location(target) => Some(clues.url_of(target)),
            Some(word) if Row::is_retirement(word) => Some(word.into()),
            other => {
                other.into_iter().for_each(|cell| passed_over.add(cell));
                None
            }
        };
        let state = layout.status.is_some().then(|| PageState {
            status: cell(layout.status).and_then(|status| status.parse().ok()),
            indexable: truth(layout.indexable),
            content: Fingerprints::stored(cell(layout.content).and_then(Fingerprint::parse)),
        });
        let url = if layout.is_ours { written.into() } else { clues.page_of(written) };
        take(Row {
            url: &url,
            written,
            lastmod: cell(layout.lastmod),
            state,
            reason: cell(layout.reason),
            expected: expected.as_deref(),
        });
    }
    Ok(passed_over)
}

/// From the first line that is like a URL on, every line counts, since `urls` also saves faulty ones.
fn read_lines(text: impl BufRead, clues: &Clues, take: Take) -> io::Result<PassedOver> {
    let (mut titles, mut has_begun, mut is_export) = (Vec::new(), false, clues.is_named_table());
    let mut passed_over = PassedOver::default();
    for lines in text.lines() {
        for line in lines?.split('\r').map(str::trim).filter(|line| !line.is_empty()) {
            let written =
                line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line);
            if !has_begun
                && (is_location(written) || (written.contains('/') && !written.contains(' ')))
            {
                has_begun = true;
                is_export |= written.starts_with('/') || !titles.is_empty();
            }
            if !has_begun {
                titles.extend((!written.starts_with('#')).then(|| written.to_owned()));
            } else if is_export && !written.contains('/') && !clues.lists(written) {
                passed_over.add(written);
            } else if is_export || clues.is_listed.is_some() {
                take(Row { url: &clues.page_of(written), ..Row::of(written) });
            } else {
                take(Row::of(written));
            }
        }
    }
    if !has_begun && !titles.is_empty() {
        return Err(io::Error::other(table::NO_URLS));
    }
    // The last of them is the heading.
    titles.iter().rev().skip(1).for_each(|title| passed_over.add(title));
    Ok(passed_over)
}

impl<'a> Clues<'a> {
    pub fn of(context: &'a Context) -> Self {
        Self { name: context.path(), address: context.address.as_ref(), is_listed: None }
    }
    fn lists(&self, url: &str) -> bool {
        self.is_listed.is_some_and(|is_listed| is_listed(url))
    }

    fn is_named_table(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        name.ends_with(".csv") || name.ends_with(".tsv")
    }

    fn url_of<'t>(&self, cell: &'t str) -> Cow<'t, str> {
        match self.address {
            Some(site) if cell.starts_with('/') => format!("{}{cell}", site.origin.text).into(),
            _ => cell.into(),
        }
    }

    /// Without the fragment, which names a part of the page, unless a sitemap lists the cell as it is.
    fn page_of<'t>(&self, cell: &'t str) -> Cow<'t, str> {
        let page = cell.split('#').next().unwrap_or(cell);
        let may_differ = page.len() < cell.len() || cell.starts_with('/');
        if may_differ && !self.lists(cell) { self.url_of(page) } else { cell.into() }
    }
}

impl PassedOver {
    fn add(&mut self, cell: &str) {
        self.count += 1;
        if self.examples.len() < MOST_EXAMPLES && !self.examples.contains(&quote(cell)) {
            self.examples.push(quote(cell));
        }
    }

    /// As in "2 cells with no URL, such as `(not set)`".
    pub fn in_words(&self) -> Option<String> {
        let examples = self.examples.iter().join(", ");
        (self.count > 0)
            .then(|| format!("{} with no URL, such as {examples}", count(self.count, "cell")))
    }
}
