//! Which columns of a table are meant. The manual states these rules in one paragraph.

use itertools::Itertools;

use super::cells::{is_slug, is_url, is_word, may_be_url};
use super::headings::{self, is_new, is_old, is_page, is_surely_new, is_surely_old};
use super::sample::Sample;
use crate::pages::{Row, path_and_query_of};
use crate::source::quote;

#[derive(Clone)]
pub struct Columns {
    pub urls: usize,
    /// In a map of redirects, the column of new URLs.
    pub targets: Option<usize>,
    /// Columns that agree with `urls` in the sample. Every later row must agree too.
    pub alike: Vec<usize>,
}

const ADVICE: &str = "name the one that you mean with `--column`, or for a map of redirects head the two `old` and `new`";

/// `named` is a heading, or a column's number from 1.
pub fn choose(table: &Sample, named: Option<&str>) -> Result<Columns, String> {
    let has_links = table.headings.iter().any(|heading| headings::is_anchor(heading));
    let [old, new] = [is_old, is_new].map(|fits| columns_headed(table, fits));
    let surely_new = new.iter().copied().find(|&column| {
        is_surely_new(table.heading(column))
            && table.count(column, |cell| may_be_url(cell) || Row::is_retirement(cell)) > 0
    });
    if let Some(name) = named {
        let urls = column_named(table, name)?;
        let later = || with_urls(table).into_iter().filter(|&column| column > urls);
        let targets = match table.heading(urls) {
            heading if has_links || is_new(heading) => None,
            heading if is_page(heading) => surely_new,
            _ => new.first().copied().or(later().exactly_one().ok()),
        };
        return Ok(Columns { urls, targets, alike: Vec::new() });
    }
    let mut pages = table.columns().filter(|&column| is_page(table.heading(column))).collect_vec();
    // `Page` may hold titles.
    pages.retain(|&column| {
        table.count(column, may_be_url) > 0 || table.count(column, |cell| !cell.is_empty()) == 0
    });
    let holds_urls = old.iter().chain(&new).any(|&column| table.count(column, may_be_url) > 0);
    let surely_old =
        old.iter().copied().filter(|&column| is_surely_old(table.heading(column))).collect_vec();
    match pages.first() {
        _ if !has_links
            && !old.is_empty()
            && !new.is_empty()
            && (holds_urls || pages.is_empty()) =>
        {
            let targets =
                first_if_all_agree(table, surely_new.map_or(new, |column| vec![column]), None)?;
            first_if_all_agree(
                table,
                if surely_old.is_empty() { old } else { surely_old },
                Some(targets.urls),
            )
        }
        Some(&page) if !has_links && !surely_old.is_empty() => {
            first_if_all_agree(table, surely_old, Some(page))
        }
        Some(&page) => {
            let rivals = old
                .into_iter()
                .filter(|&column| column < page && table.count(column, may_be_url) > 0);
            first_if_all_agree(
                table,
                rivals.chain(pages).collect(),
                surely_new.filter(|_| !has_links),
            )
        }
        None => first_if_all_agree(table, candidates(table), None),
    }
}

/// The columns whose headings pass `fits`. Headings like `Old URL` are preferred. A column like
/// `Old image` is used only if it holds URLs and the preferred columns hold no URL or slug.
fn columns_headed(table: &Sample, fits: fn(&str) -> bool) -> Vec<usize> {
    let all = table.columns().filter(|&column| fits(table.heading(column)));
    let (plain, others): (Vec<_>, Vec<_>) =
        all.partition(|&column| headings::is_only_about_urls(table.heading(column)));
    let holds_urls = |&column: &usize| table.count(column, is_url) > 0;
    match plain.iter().any(|&column| table.count(column, is_word) > 0)
        || !others.iter().any(holds_urls)
    {
        true => plain,
        false => others.into_iter().filter(holds_urls).collect(),
    }
}

fn column_named(table: &Sample, name: &str) -> Result<usize, String> {
    let numbered = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    table
        .column_headed(name)
        .or(numbered.filter(|column| table.columns().contains(column)))
        .ok_or_else(|| {
            let names = table.columns().map(|column| table.name(column)).join(", ");
            format!("it has no column {}; it has {names}", quote(name))
        })
}

fn with_urls(table: &Sample) -> Vec<usize> {
    let mut columns =
        table.columns().filter(|&column| table.count(column, is_url) > 0).collect_vec();
    if columns.len() > 1 {
        columns.retain(|&column| !headings::is_canonical(table.heading(column)));
    }
    columns
}

/// The columns of URLs, and before them any that may hold a map's old URLs as slugs.
fn candidates(table: &Sample) -> Vec<usize> {
    let with_urls = with_urls(table);
    let first = with_urls.first().copied().unwrap_or(0);
    let may_be_old = |&column: &usize| {
        let is_headed_so = is_old(table.heading(column)) || is_new(table.heading(first));
        table.count(column, if is_headed_so { is_word } else { is_slug }) * 2 > table.rows.len()
    };
    (0..first).filter(may_be_old).chain(with_urls).collect()
}

/// Chooses the first of the columns, and fails unless they all hold the same URLs.
fn first_if_all_agree(
    table: &Sample,
    columns: Vec<usize>,
    targets: Option<usize>,
) -> Result<Columns, String> {
    let Some(&urls) = columns.first() else {
        return Err(format!("no column holds URLs, or paths that start with `/`; {ADVICE}"));
    };
    let agrees =
        |&column: &usize| table.rows.iter().all(|row| agree(row.get(urls), row.get(column)));
    match columns.iter().all(agrees) {
        true => Ok(Columns { urls, targets, alike: columns }),
        false => Err(unclear(&columns.iter().map(|&column| table.name(column)).join(" and "))),
    }
}

/// Whether two cells give the same URL, in full or as a path, or neither gives a URL.
pub fn agree(one: Option<&str>, other: Option<&str>) -> bool {
    let one = one.unwrap_or_default();
    let other = other.unwrap_or_default();
    one == other
        || path_and_query_of(one) == other
        || one == path_and_query_of(other)
        || !(may_be_url(one) || may_be_url(other))
}

pub fn unclear(names: &str) -> String {
    format!("it is not clear which URLs are meant: {names} hold some; {ADVICE}")
}
