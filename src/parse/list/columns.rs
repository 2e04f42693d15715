//! Which columns of a table are meant. The manual states these rules in one paragraph.

use std::cmp::Reverse;

use itertools::Itertools;

use super::cells::{is_url, may_be_url};
use super::headings::{self, is_new, is_old, is_page, is_surely_new, is_surely_old};
use super::sample::Sample;
use crate::pages::tail_of;
use crate::source::quote;

#[derive(Clone)]
pub struct Columns {
    pub urls: usize,
    /// In a map of redirects, the column of new URLs.
    pub targets: Option<usize>,
    /// Those that count as one with `urls`, because they have agreed with it so far.
    pub alike: Vec<usize>,
}

const ADVICE: &str = "name the one that you mean with `--column`, or for a map of redirects head the two `old` and `new`";

/// `named` is a heading, or a column's number from 1.
pub fn choose(table: &Sample, named: Option<&str>) -> Result<Columns, String> {
    let columns = |urls, targets| Ok(Columns { urls, targets, alike: Vec::new() });
    let has_links = table.headings.iter().any(|heading| headings::is_anchor(heading));
    let [old, new, surely_old, surely_new] = [is_old, is_new, is_surely_old, is_surely_new]
        .map(|fits| headed(table, fits).filter(|_| !has_links));
    let holds_urls = |column: &usize| table.count(*column, may_be_url) > 0;
    if let Some(name) = named {
        let urls = column_named(table, name)?;
        let targets = if is_old(table.heading(urls)) { new } else { surely_new };
        return columns(
            urls,
            targets.filter(|&targets| targets != urls && !is_new(table.heading(urls))),
        );
    }
    let page = headed(table, is_page).filter(holds_urls);
    match (old.zip(new), page) {
        (Some((old, new)), _) if page.is_none() || holds_urls(&old) || holds_urls(&new) => {
            columns(old, Some(new))
        }
        (_, Some(page)) => match surely_old.filter(holds_urls) {
            Some(old) => columns(old, Some(page)),
            None => columns(page, surely_new),
        },
        _ => only_column_of_urls(table),
    }
}

/// Of the columns with such a heading, the one with the most URLs. `New title` needs some to count.
fn headed(table: &Sample, fits: fn(&str) -> bool) -> Option<usize> {
    let urls = |column: usize| (table.count(column, is_url), table.count(column, may_be_url));
    let counts = |&column: &usize| {
        let heading = table.heading(column);
        fits(heading) && (urls(column).1 > 0 || headings::is_only_about_urls(heading))
    };
    table.columns().filter(counts).min_by_key(|&column| Reverse(urls(column)))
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

fn only_column_of_urls(table: &Sample) -> Result<Columns, String> {
    let mut with_urls =
        table.columns().filter(|&column| table.count(column, is_url) > 0).collect_vec();
    if with_urls.len() > 1 {
        with_urls.retain(|&column| !headings::is_canonical(table.heading(column)));
    }
    let Some(&first) = with_urls.first() else {
        return Err(format!("no column holds URLs, or paths that start with `/`; {ADVICE}"));
    };
    // A map has its old URLs first, and tools write those with no slash or scheme.
    let may_be_old = |&column: &usize| {
        table.count(column, may_be_url) > 0
            || (is_new(table.heading(first)) && table.count(column, super::cells::is_word) > 0)
    };
    let candidates = (0..first).filter(may_be_old).chain(with_urls).collect_vec();
    let agrees =
        |&column: &usize| table.rows.iter().all(|row| agree(row.get(first), row.get(column)));
    if candidates.iter().all(agrees) {
        return Ok(Columns { urls: first, targets: None, alike: candidates });
    }
    Err(unclear(&candidates.iter().map(|&column| table.name(column)).join(" and ")))
}

/// Whether two cells give one URL, perhaps the one in full and the other as its path.
pub fn agree(one: Option<&str>, other: Option<&str>) -> bool {
    let (one, other) = (one.unwrap_or_default(), other.unwrap_or_default());
    one == other
        || tail_of(one) == other
        || one == tail_of(other)
        || !(is_url(one) || is_url(other))
}

pub fn unclear(names: &str) -> String {
    format!("it is not clear which URLs are meant: {names} hold some; {ADVICE}")
}
