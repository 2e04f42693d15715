//! The date and the fingerprint of every page that a site has ever listed.

use crate::source::{cell, quote};
use std::io::{self, Write};

use foldhash::HashMap;
use itertools::Itertools;

use crate::Error;
use crate::pages::{Fingerprint, PreviousPage, PreviousRelease, Row};
use crate::parse::list::history::{COLUMNS, FIRST_LINE, LAST_LINE};
use crate::parse::list::{Layout, ListContext};
use crate::report::csv::write_row;
use crate::value::date::{Date, respell};
use crate::value::url::{Address, UrlKey};

#[derive(Default)]
pub struct History {
    records: HashMap<UrlKey, (Box<str>, PreviousPage)>,
}

impl History {
    /// Reads a history, or a list that `urls --pages` saved.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let refuse = |cause: &str| Error::cannot("use the history", name, cause);
        let mut history = Self::default();
        let mut added = Ok(());
        let context = ListContext { name, ..ListContext::default() };
        let layout = Layout::of(bytes, &context).map_err(|cause| refuse(&cause))?;
        layout
            .read(bytes, &context, &mut |row| added = added.clone().and_then(|()| history.add(row)))
            .map_err(|cause| refuse(&cause.to_string()))?;
        added.map_err(|cause| refuse(&cause))?;
        let fingerprints = || history.records.values().filter_map(|(_, page)| page.content);
        if bytes.trim_ascii().is_empty() {
            return Err(refuse(
                "it is empty; restore it from a copy, or delete it to start a new one",
            ));
        } else if fingerprints().next().is_none() {
            return Err(refuse(
                "it is cut off, or is neither a history nor a list that `urls --pages` saved",
            ));
        } else if fingerprints().any(Fingerprint::is_of_later_method) {
            return Err(refuse("a later version of sitemaplint saved it; use that version"));
        }
        Ok(history)
    }

    /// Fails at a date that a spreadsheet or a generator has written in a way that cannot be read.
    fn add(&mut self, row: Row) -> Result<(), String> {
        let key = row.url.parse().ok().map(|url: Address| url.key());
        let Some(key) = key.filter(|key| !self.records.contains_key(key)) else { return Ok(()) };
        let lastmod = match row.lastmod.filter(|text| text.contains(char::is_numeric)) {
            Some(text) if Date::parse(text).is_err() => {
                Some(respell(text).map(|meant| meant.text).ok_or_else(|| {
                    format!(
                        "{} has the date {}; write it as `2024-05-06`, or empty that cell",
                        quote(row.url),
                        quote(text)
                    )
                })?)
            }
            valid => valid.map(Into::into),
        };
        self.record(
            key,
            row.url,
            lastmod.as_deref(),
            row.state.and_then(|state| state.content.current),
        );
        Ok(())
    }

    pub(super) fn record(
        &mut self,
        key: UrlKey,
        url: &str,
        lastmod: Option<&str>,
        content: Option<Fingerprint>,
    ) {
        self.records.insert(
            key,
            (url.into(), PreviousPage { lastmod: lastmod.unwrap_or_default().into(), content }),
        );
    }

    /// Forgets the site's fingerprints after a new theme. Otherwise a page that this run did not
    /// read would later look edited.
    pub(super) fn forget_content_below(&mut self, site: &Address) {
        let below = self
            .records
            .values_mut()
            .filter(|(url, _)| url.parse().is_ok_and(|url: Address| url.below(site).is_some()));
        below.for_each(|(_, page)| page.content = None);
    }

    pub(super) fn as_release(&self, name: &str) -> PreviousRelease {
        PreviousRelease::new(
            name,
            self.records.iter().map(|(&key, (_, page))| (key, page.clone())).collect(),
        )
    }

    /// Sorted by URL, so that an edit is one line of a diff.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{FIRST_LINE}")?;
        write_row(COLUMNS, out)?;
        for (url, page) in self.records.values().sorted_unstable_by_key(|(url, _)| url) {
            let content = cell::of(page.content);
            write_row([&**url, &page.lastmod, &content], out)?;
        }
        writeln!(out, "{LAST_LINE}")
    }
}
