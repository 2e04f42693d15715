//! How two releases differ, for a spreadsheet.

use std::io::{self, Write};

use itertools::Itertools;

use super::csv::write_row;
use crate::release::{Changed, Difference, OldUrl};
use crate::source::cell;
use crate::value::url::section;

const COLUMNS: [&str; 3] = ["url", "change", "section"];
const OF_REDIRECTS: [&str; 7] =
    ["outcome", "status", "target", "hops", "reason", "expected", "suggestion"];
const OF_PAGES: [&str; 4] = ["what", "broken", "status", "reason"];

/// Cells by the names of their columns.
type Cells = Vec<(&'static str, String)>;

/// A row for each URL that only one release lists, and for each that changed. `dropped` are the
/// URLs that only the old release lists, in its order.
pub fn write<'a>(
    difference: &Difference,
    dropped: impl Iterator<Item = &'a str>,
    old_urls: Option<&[OldUrl]>,
    knows_pages: bool,
    site_path: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut columns = COLUMNS.to_vec();
    columns.extend(old_urls.iter().flat_map(|_| OF_REDIRECTS));
    columns.extend(OF_PAGES.into_iter().filter(|_| knows_pages));
    let columns = columns.into_iter().unique().collect_vec();
    write_row(columns.iter().copied(), out)?;
    let mut row = |url: &str, change: &str, cells: Cells| {
        let cell =
            |name: &&str| cells.iter().find(|(own, _)| own == name).map_or("", |(_, text)| text);
        let further = columns[COLUMNS.len()..].iter().map(cell);
        write_row([url, change, section(url, site_path)].into_iter().chain(further), out)
    };

    let removed: foldhash::HashSet<_> =
        difference.removed.iter().flat_map(|section| &section.urls).collect();
    let change_of = |url: &str| if removed.contains(&url) { "removed" } else { "moved" };
    for url in dropped.filter(|_| old_urls.is_none()) {
        row(url, change_of(url), Cells::new())?;
    }
    for old in old_urls.unwrap_or_default() {
        row(old.url, if old.is_listed { "kept" } else { change_of(old.url) }, of_old_url(old))?;
    }
    for page in difference.changed {
        row(&page.url, "changed", of_changed(page))?;
    }
    let mut added = difference.added.iter().flat_map(|added| &added.urls);
    added.try_for_each(|url| row(url, "added", Cells::new()))
}

fn of_old_url(old: &OldUrl) -> Cells {
    let seen = old.seen.as_ref();
    vec![
        ("outcome", old.outcome.name().into()),
        ("status", cell::of(seen.and_then(|seen| seen.first_record().status))),
        ("target", cell::of(seen.and_then(|seen| seen.target()))),
        ("hops", cell::of(seen.map(|seen| seen.route(old.url).replace('`', "")))),
        ("reason", cell::of(old.reason())),
        ("expected", cell::of(old.expected)),
        ("suggestion", cell::of(old.suggestion)),
    ]
}

fn of_changed(page: &Changed) -> Cells {
    vec![
        ("what", page.what.iter().map(|what| what.name()).join(" ")),
        ("broken", page.broken.to_string()),
        ("status", cell::of(page.after.status)),
        ("reason", cell::of(page.reason.as_ref())),
    ]
}
