//! Lists of URLs that `urls` or another tool saved. They are streamed, and so may have any size.

use std::io::{self, BufRead, BufReader, Read};

use super::row::{PageState, Row};
use super::table::{self, Clues, Layout};
use crate::model::Fingerprint;
use crate::parse;
use crate::source::{Source, cell};
use crate::value::url::starts_with_web_scheme;

/// How much of a file's start tells what it is.
pub const PREVIEW_BYTES: u64 = 256 << 10;

pub type Take<'a> = &'a mut dyn FnMut(Row);

#[derive(serde::Deserialize)]
struct Record {
    url: String,
    lastmod: Option<String>,
    /// False for a page that only a crawl found.
    listed: Option<bool>,
    status: Option<u16>,
    indexable: Option<bool>,
    content: Option<String>,
}

/// Whether a file that starts like this is a list, rather than XML or something packed.
pub fn is_list(preview: &[u8]) -> bool {
    let text = Source::decode(preview).text;
    let is_binary = text.chars().take(4).any(|c| c.is_control() && !c.is_whitespace());
    !is_binary && (text.starts_with("{\"") || !parse::is_xml(&text))
}

/// Gives the number of rows that were passed over because they hold no URL. `is_listed` tells
/// whether the other release has a URL, which settles a doubtful layout.
pub fn read(
    list: impl Read,
    name: &str,
    is_listed: &dyn Fn(&str) -> bool,
    take: Take,
) -> io::Result<usize> {
    let mut text = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build(list);
    let mut start = Vec::new();
    (&mut text).take(PREVIEW_BYTES).read_to_end(&mut start)?;
    let (preview, whole) = (String::from_utf8_lossy(&start), BufReader::new(start.chain(text)));
    if preview.trim_start().starts_with('{') {
        for record in serde_json::Deserializer::from_reader(whole).into_iter() {
            let Record { url, lastmod, listed, status, indexable, content } = record?;
            let content = content.as_deref().and_then(Fingerprint::parse);
            let has_pages = listed.is_some() || status.is_some();
            let state = has_pages.then_some(PageState { status, indexable, content });
            if listed != Some(false) {
                take(Row { url: &url, lastmod: lastmod.as_deref(), state });
            }
        }
        return Ok(0);
    }
    match table::layout(&preview, &Clues { name, is_listed }).map_err(io::Error::other)? {
        Some(layout) => read_table(whole, &layout, take),
        None => read_lines(whole, take),
    }
}

/// In a list that `urls` wrote.
const SITEMAP_COLUMN: usize = 4;

fn read_table(text: impl Read, layout: &Layout, take: Take) -> io::Result<usize> {
    let mut passed_over = 0;
    for row in table::rows(text, layout.delimiter).skip(layout.first_row) {
        let row = row?;
        let cell = |column: Option<usize>| row.get(column?);
        // A spreadsheet saves these in capitals.
        let truth = |column| cell(column)?.to_ascii_lowercase().parse::<bool>().ok();
        if truth(layout.listed) == Some(false) {
            continue;
        }
        let state = layout.status.is_some().then(|| PageState {
            status: cell(layout.status).and_then(|status| status.parse().ok()),
            indexable: truth(layout.indexable),
            content: cell(layout.content).and_then(Fingerprint::parse),
        });
        // A row that a spreadsheet has added, such as a total, names no sitemap.
        let is_saved = |url: &str| {
            url.contains('/') || row.get(SITEMAP_COLUMN).is_some_and(|name| !name.is_empty())
        };
        match row.get(layout.url).map(cell::unguarded) {
            Some(url)
                if starts_with_web_scheme(url)
                    || (layout.is_ours && !url.is_empty() && is_saved(url)) =>
            {
                take(Row { url, lastmod: cell(layout.lastmod), state })
            }
            _ => passed_over += usize::from(row.iter().any(|cell| !cell.is_empty())),
        }
    }
    Ok(passed_over)
}

/// From the first line that is like a URL on, every line counts, since `urls` also saves faulty ones.
fn read_lines(text: impl BufRead, take: Take) -> io::Result<usize> {
    let (mut titles, mut has_begun) = (0, false);
    for lines in text.lines() {
        for line in lines?.split('\r').map(str::trim).filter(|line| !line.is_empty()) {
            let url =
                line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line);
            has_begun |= starts_with_web_scheme(url)
                || url.starts_with('/')
                || (url.contains('/') && !url.contains(' '));
            if has_begun { take(Row { url, ..Row::default() }) } else { titles += 1 }
        }
    }
    if has_begun || titles == 0 {
        Ok(titles.max(1) - 1)
    } else {
        Err(io::Error::other(table::NO_URLS))
    }
}
