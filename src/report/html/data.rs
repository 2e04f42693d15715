//! The findings as the report's script reads them, kept small enough to send by email.

use crate::diagnostic::{Extent, ListedInFile};
use crate::report::csv;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;

use crate::diagnostic::{Diagnostic, ListedUrls, Report, Severity};
use crate::source::{clip, printable, quote};

const MOST_BYTES: usize = 6 << 20;
/// The smaller sections are lumped together, so that the counts stay few.
const MOST_SECTIONS: usize = 200;
/// A placeholder for the finding's own URL, so that most findings can share one message text.
const OWN_URL: &str = "\u{1}";

/// The index of a cause, and the indexes in `texts` of a file and a section.
type Facets = (usize, usize, usize);
/// A tuple, because a JSON array takes half the room of an object.
type Row<'a> = (Facets, Position, Subject<'a>, Wording, Option<[&'a str; 3]>, Option<String>);
/// The line and the column.
type Position = (u32, u32);
/// The URL as it is shown, its hash, and its cell in a spreadsheet where that differs.
type Subject<'a> = (Cow<'a, str>, u32, Option<String>);
/// The indexes in `texts` of the message and the help.
type Wording = (usize, usize);

/// A finding that affects more than its own URL.
#[derive(Serialize)]
struct WideFinding {
    row: usize,
    extent: Extent,
    site: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Sitemap {
    /// The index of its path in `texts`.
    path: usize,
    site: usize,
    urls: Vec<u32>,
    unindexable: Vec<u32>,
    has_accepted_finding: bool,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Data<'a> {
    causes: Vec<(&'a str, Severity)>,
    texts: Vec<Cow<'a, str>>,
    rows: Vec<Row<'a>>,
    /// How many findings with these facets have no row.
    omitted: Vec<(Facets, usize)>,
    /// The hashes of the URLs of those findings.
    omitted_urls: Vec<u32>,
    accepted_urls: Vec<u32>,
    wide: Vec<WideFinding>,
    sitemaps: Vec<Sitemap>,
    /// The sites' addresses, which turn a path that the reader looks up into a full URL.
    addresses: Vec<&'a str>,
    knows_all_urls: bool,
    /// Whether none, some or all of the listed pages were checked.
    checked_pages: &'static str,
    is_complete: bool,
    #[serde(skip)]
    indexes: HashMap<Cow<'a, str>, usize>,
    #[serde(skip)]
    bytes: usize,
}

/// Sorts the hashes and stores each as the difference from the one before, to halve the digits.
fn delta_encoded(mut hashes: Vec<u32>) -> Vec<u32> {
    hashes.sort_unstable();
    let mut last = 0;
    hashes.into_iter().dedup().map(|hash| hash - std::mem::replace(&mut last, hash)).collect()
}

impl<'a> Data<'a> {
    pub fn of(report: &'a Report) -> Self {
        let causes = &report.causes.all;
        let mut data = Self {
            causes: causes.iter().map(|cause| (cause.key.rule, cause.key.severity)).collect(),
            ..Self::default()
        };
        let sections = report.diagnostics.iter().filter_map(Diagnostic::section).counts();
        let largest: foldhash::HashSet<_> = sections
            .into_iter()
            .k_largest_by_key(MOST_SECTIONS, |&(section, count)| (count, section))
            .map(|(section, _)| section)
            .collect();
        // Rows are taken from the causes in turn, so that large causes cannot crowd out small ones.
        let mut listed = vec![0; causes.len()];
        let turn = |(index, found): (usize, &'a Diagnostic)| {
            listed[found.cause] += 1;
            (if causes[found.cause].example == index { 0 } else { listed[found.cause] }, found)
        };
        let mut omitted = BTreeMap::new();
        let mut omitted_urls = Vec::new();
        for (_, found) in
            report.diagnostics.iter().enumerate().map(turn).sorted_by_key(|(turn, _)| *turn)
        {
            let section = found.section().map_or("(whole files)", |section| {
                if largest.contains(section) { section } else { "(smaller sections)" }
            });
            let facets = (
                found.cause,
                data.index_of(printable(&found.path)),
                data.index_of(printable(section)),
            );
            if data.bytes < MOST_BYTES {
                data.add_row(facets, found);
            } else {
                *omitted.entry(facets).or_default() += 1;
                omitted_urls.extend(found.url().map(ListedUrls::hash));
            }
        }
        let listed = &report.listed;
        let describe = |(path, file): (&'a Arc<str>, &ListedInFile)| Sitemap {
            path: data.index_of(printable(path)),
            site: file.site,
            urls: delta_encoded(if listed.knows_all() { file.urls.clone() } else { Vec::new() }),
            unindexable: delta_encoded(if listed.knows_all() {
                file.unindexable.clone()
            } else {
                Vec::new()
            }),
            has_accepted_finding: listed.accepted_files.contains(path),
        };
        Self {
            sitemaps: listed.files.iter().map(describe).collect(),
            omitted: omitted.into_iter().collect(),
            knows_all_urls: listed.knows_all(),
            checked_pages: match report.summary.pages {
                0 => "none",
                _ if report.run_info.is_sampled || !report.summary.complete => "some",
                _ => "all",
            },
            accepted_urls: delta_encoded(listed.accepted_urls.clone()),
            addresses: report.run_info.sites.iter().map(String::as_str).collect(),
            omitted_urls: delta_encoded(omitted_urls),
            is_complete: report.summary.complete,
            ..data
        }
    }

    pub fn left_out(&self) -> usize {
        self.omitted.iter().map(|(_, count)| count).sum()
    }

    fn add_row(&mut self, facets: Facets, found: &'a Diagnostic) {
        const ROW_OVERHEAD_BYTES: usize = 60;
        let url = printable(found.url().unwrap_or_default());
        let is_shown_whole = !url.contains('`') && clip(&url, 100) == url;
        let mut shared = |text: &str| {
            self.index_of(
                if is_shown_whole {
                    printable(text).replace(&quote(&url), OWN_URL)
                } else {
                    printable(text).into()
                }
                .into(),
            )
        };
        let message = shared(&found.message);
        let help = shared(&found.help);
        let excerpt = found.excerpt.as_deref().map(|excerpt| {
            [
                0..excerpt.marked.start,
                excerpt.marked.clone(),
                excerpt.marked.end..excerpt.text.len(),
            ]
            .map(|part| &excerpt.text[part])
        });
        let related = found.related.first().map(|related| {
            format!(
                "{} at {}:{}: {}",
                related.message,
                printable(&related.path),
                related.start.line,
                quote(&related.text)
            )
        });
        self.bytes += ROW_OVERHEAD_BYTES
            + url.len()
            + excerpt.iter().flatten().map(|part| part.len()).sum::<usize>()
            + related.as_ref().map_or(0, String::len);
        if found.extent != Extent::Url {
            self.wide.push(WideFinding {
                row: self.rows.len(),
                extent: found.extent,
                site: found.site,
            });
        }
        let cell = found.url().map(csv::as_cell).filter(|cell| *cell != url);
        self.bytes += cell.as_ref().map_or(0, String::len);
        let subject = (url, found.url().map_or(0, ListedUrls::hash), cell);
        self.rows.push((
            facets,
            (found.start.line, found.start.column),
            subject,
            (message, help),
            excerpt,
            related,
        ));
    }

    fn index_of(&mut self, text: Cow<'a, str>) -> usize {
        *self.indexes.entry(text).or_insert_with_key(|text| {
            self.bytes += text.len();
            self.texts.push(text.clone());
            self.texts.len() - 1
        })
    }
}
