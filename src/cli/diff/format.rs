//! The formats of `diff`.

use std::io::{self, Write};

use serde::Serialize;

use super::compared::Compared;
use crate::release::{Difference, OldUrl};
use crate::report::{difference, difference_csv, json, redirect_map};
use crate::source::safe_at_line_start;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum DiffFormat {
    #[value(alias = "human")]
    Text,
    Json,
    /// A row for each URL that only one release lists, and for each that changed
    Csv,
    /// Each added, changed and removed URL, one to a line
    Lines,
    /// With --redirects, a map to edit: each old URL that needs a redirect, with a suggested target
    Map,
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    #[serde(flatten)]
    difference: &'a Difference<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redirects: Option<&'a [OldUrl<'a>]>,
}

/// All that a format may show.
pub struct DiffReport<'a> {
    pub compared: &'a Compared,
    pub difference: &'a Difference<'a>,
    /// `None` without `--redirects`.
    pub old_urls: Option<&'a [OldUrl<'a>]>,
    /// The path of the site's address, below which its sections start.
    pub site_path: &'a str,
}

impl DiffReport<'_> {
    pub fn write(
        &self,
        format: DiffFormat,
        shows_all: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Self { compared, difference, old_urls, site_path } = *self;
        match format {
            DiffFormat::Text => difference::write(difference, old_urls, shows_all, out),
            DiffFormat::Json => {
                let document = Document { version: json::VERSION, difference, redirects: old_urls };
                json::write_line(&document, out)
            }
            DiffFormat::Csv => difference_csv::write(
                difference,
                compared.comparison.only_in_old(),
                old_urls,
                compared.new.knows_pages(),
                site_path,
                out,
            ),
            DiffFormat::Map => redirect_map::write(old_urls.unwrap_or_default(), out),
            DiffFormat::Lines => self.write_lines(out),
        }
    }

    fn write_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        let Compared { comparison, new, .. } = self.compared;
        let added =
            comparison.only_in_new(new).filter(|_| !comparison.is_map()).map(|page| page.url());
        let changed = self.difference.changed.iter().map(|page| page.url.as_str());
        let mut urls = added.chain(changed).chain(comparison.only_in_old());
        urls.try_for_each(|url| writeln!(out, "{}", safe_at_line_start(url)))
    }
}
