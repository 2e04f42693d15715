//! Reads a table from Search Console, a crawler, a redirect plugin, a spreadsheet or `urls`.

use std::io::{self, Read};

use csv::StringRecord;

use super::cells::{self, is_remark, is_url, is_word, may_be_url};
use super::columns::{self, Columns};
use super::marks::{Mark, Marks};
use super::sample::Sample;
use super::{ListContext, Omissions, Take, rows};
use crate::pages::{Fingerprint, Fingerprints, PageState, Row};
use crate::source::cell;

#[derive(Clone)]
pub struct Table {
    delimiter: u8,
    has_crlf: bool,
    first_row: usize,
    columns: Columns,
    /// Each column as messages name it.
    names: Vec<String>,
    lastmod: Option<usize>,
    marks: Marks,
    /// `None` unless `urls` wrote the table.
    saved: Option<SavedColumns>,
}

#[derive(Clone)]
struct SavedColumns {
    sitemap: Option<usize>,
    listed: Option<usize>,
    status: Option<usize>,
    indexable: Option<usize>,
    reason: Option<usize>,
    content: Option<usize>,
}

struct Cells {
    line: u64,
    all: StringRecord,
}

impl Cells {
    /// `None` when it is empty.
    fn get(&self, column: impl Into<Option<usize>>) -> Option<&str> {
        self.all.get(column.into()?).map(cell::unguarded).filter(|cell| !cell.is_empty())
    }
}

impl Table {
    pub fn of(table: &Sample, context: &ListContext) -> Result<Self, String> {
        let at = |name: &str| table.column_headed(name);
        // `--column` may be meant for the other side of a `diff`.
        let is_saved = at("url") == Some(0)
            && at("lastmod") == Some(1)
            && context.column.and_then(at).unwrap_or(0) == 0;
        let columns = match is_saved {
            true => Columns { urls: 0, targets: None, alike: Vec::new() },
            false => columns::choose(table, context.column)?,
        };
        Ok(Self {
            delimiter: table.delimiter,
            has_crlf: table.has_crlf,
            first_row: table.first_row,
            names: table.columns().map(|column| table.name(column)).collect(),
            lastmod: at("lastmod"),
            marks: columns.targets.map(|_| Marks::of(table)).unwrap_or_default(),
            columns,
            saved: is_saved.then(|| SavedColumns {
                sitemap: at("sitemap"),
                listed: at("listed"),
                status: at("status"),
                indexable: at("indexable"),
                reason: at("reason"),
                content: at("content"),
            }),
        })
    }

    pub fn is_map(&self) -> bool {
        self.columns.targets.is_some()
    }

    pub fn in_words(&self) -> String {
        let urls = &self.names[self.columns.urls];
        match self.columns.targets {
            Some(targets) => format!("a map of redirects from {urls} to {}", self.names[targets]),
            None => format!("a list of the URLs in {urls}"),
        }
    }

    pub fn read(
        &self,
        text: impl Read,
        context: &ListContext,
        take: Take,
    ) -> io::Result<Omissions> {
        let mut omissions = Omissions::default();
        for (index, row) in rows::read(text, self.delimiter, self.has_crlf).enumerate() {
            let (line, bytes) = row?;
            if index < self.first_row {
                let cell =
                    String::from_utf8_lossy(bytes.get(self.columns.urls).unwrap_or_default());
                if is_url(&cell) && is_word(&cell) {
                    omissions.unread.add(&cell, line);
                }
                continue;
            }
            for column in [self.columns.urls].into_iter().chain(self.columns.targets) {
                cells::decode(bytes.get(column).unwrap_or_default(), line)?;
            }
            let cells = Cells { line, all: StringRecord::from_byte_record_lossy(bytes) };
            self.require_agreement(&cells)?;
            match &self.saved {
                Some(saved) if saved.has_url(&cells) => self.take_saved(saved, &cells, take)?,
                _ => self.take_row(&cells, context, take, &mut omissions),
            }
        }
        Ok(omissions)
    }

    fn require_agreement(&self, cells: &Cells) -> io::Result<()> {
        let Columns { urls, alike, .. } = &self.columns;
        match alike.iter().find(|&&other| !columns::agree(cells.get(*urls), cells.get(other))) {
            Some(&other) => Err(io::Error::other(columns::unclear(&format!(
                "{} and {}, which differ in line {},",
                self.names[*urls], self.names[other], cells.line
            )))),
            None => Ok(()),
        }
    }

    fn take_row(
        &self,
        cells: &Cells,
        context: &ListContext,
        take: Take,
        omissions: &mut Omissions,
    ) {
        // Redirect plugins write a slug with no slash at all.
        let is_readable = |cell: &str| may_be_url(cell) || (self.is_map() && is_word(cell));
        let mark = self.marks.find(|column| cells.get(column).unwrap_or_default());
        let target = cells.get(self.columns.targets);
        let written = match (cells.get(self.columns.urls), &mark) {
            (Some(cell), Some(Mark::Disabled)) => return omissions.disabled.add(cell, cells.line),
            (Some(cell), Some(Mark::Pattern)) => return omissions.patterns.add(cell, cells.line),
            (Some(cell), None) if self.is_no_page(cell) && !target.is_some_and(may_be_url) => {
                return omissions.remarks.add(cell, cells.line);
            }
            (Some(cell), _) if is_readable(cell) => cell,
            (Some(cell), _) => return omissions.unread.add(cell, cells.line),
            (None, _) => {
                let misplaced = cells.all.iter().find(|cell| may_be_url(cell));
                return misplaced
                    .into_iter()
                    .for_each(|cell| omissions.unread.add(cell, cells.line));
            }
        };
        let expected = match (target, mark) {
            (Some(word), _) if Row::is_retirement(word) => Some(word.into()),
            (Some(target), _) if is_readable(target) => {
                Some(cells::url_of(target, context.address))
            }
            (None, Some(Mark::Retired(status))) => Some(status.into()),
            (other, _) => {
                other.into_iter().for_each(|cell| omissions.unread.add(cell, cells.line));
                None
            }
        };
        let url = cells::page_of(written, context);
        take(Row {
            url: &url,
            lastmod: cells.get(self.lastmod),
            expected: expected.as_deref(),
            ..Row::of(written)
        });
    }

    /// Whether the cell is a remark or the column's heading, which concatenated exports repeat.
    fn is_no_page(&self, cell: &str) -> bool {
        is_remark(cell) || crate::source::quote(cell) == self.names[self.columns.urls]
    }

    fn take_saved(&self, saved: &SavedColumns, cells: &Cells, take: Take) -> io::Result<()> {
        if saved.content.is_some_and(|column| cells.all.len() <= column) {
            return Err(io::Error::other(format!("it is cut off in line {}", cells.line)));
        }
        // A spreadsheet saves these in capitals.
        let boolean = |column| cells.get(column)?.to_ascii_lowercase().parse::<bool>().ok();
        let state = saved.status.map(|status| PageState {
            status: cells.get(status).and_then(|status| status.parse().ok()),
            indexable: boolean(saved.indexable),
            content: Fingerprints::stored(cells.get(saved.content).and_then(Fingerprint::parse)),
        });
        if boolean(saved.listed) != Some(false) {
            let row = Row::of(cells.get(0).unwrap_or_default());
            take(Row {
                lastmod: cells.get(self.lastmod),
                state,
                reason: cells.get(saved.reason),
                ..row
            });
        }
        Ok(())
    }
}

impl SavedColumns {
    /// `urls` saves faulty URLs too, so a row also counts if it names a sitemap. A row that a
    /// spreadsheet added, such as a total, names none.
    fn has_url(&self, cells: &Cells) -> bool {
        cells.get(0).is_some_and(|url| url.contains('/') || cells.get(self.sitemap).is_some())
    }
}
