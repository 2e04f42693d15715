//! Families of URLs that may have no end: filters, a wiki's tools, calendars and pagination.

use foldhash::HashMap;
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use crate::pages::Survey;
use crate::value::url::PathKind;

const ACTION_PARAMETERS: [&str; 2] = ["action", "do"];
/// Besides these, any name with `page` in it that does not set a page's size.
const PAGINATION_PARAMETERS: &str =
    "p pg seite pagina offset start from after cursor skip updated-max year month week day date";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Family {
    /// The `--skip` that matches its URLs.
    pub pattern: String,
    pub kind: FamilyKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FamilyKind {
    /// The pages of a list or a calendar. The last page may only be reachable through the others.
    Pagination,
    /// Pagination of a filtered or sorted list. One path may have thousands of such lists.
    FilteredPagination,
    /// Filters, a wiki's tools, and other views of a known page.
    Views,
}

impl Family {
    fn views(pattern: String) -> Self {
        Self { pattern, kind: FamilyKind::Views }
    }

    /// Whether a site may have so many families like it that they are also given up together.
    pub fn shares_a_limit(&self) -> bool {
        self.kind != FamilyKind::Pagination
    }

    /// For pagination, a key of the list that it shows. All the filters of one path show one list.
    pub fn list(&self) -> Option<u64> {
        let list = match self.kind {
            FamilyKind::Pagination => &self.pattern,
            FamilyKind::FilteredPagination => self.pattern.split('?').next()?,
            FamilyKind::Views => return None,
        };
        Some(xxh3_64(list.as_bytes()))
    }
}

/// Tells the family of each link that is met.
#[derive(Default)]
pub struct Classifier {
    /// For each parameter name that starts a query, the first path that had it. Both are hashes.
    first_paths: HashMap<u64, u64>,
}

impl Classifier {
    /// `None` for a URL that is taken for a page in its own right.
    pub fn family_of(&self, path_and_query: &str, survey: &Survey) -> Option<Family> {
        let Some((path, query)) = path_and_query.split_once('?') else {
            return wiki_tool(path_and_query)
                .or_else(|| pagination_by_path(path_and_query, survey));
        };
        let parameters =
            query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, ""))).collect_vec();
        let is_view = survey.listed.is_filtered_view(path_and_query);
        let action = parameters.iter().find(|(name, _)| ACTION_PARAMETERS.contains(name));
        match action.filter(|_| is_view) {
            Some((name, value)) => Some(Family::views(format!("/*{name}={value}"))),
            None => pagination_by_query(path, &parameters)
                .or_else(|| is_view.then(|| self.filters(path, query))),
        }
    }

    /// The family of this path's filters. If another path has the same first parameter, the family
    /// is that parameter on any path.
    fn filters(&self, path: &str, query: &str) -> Family {
        let name = first_name(query);
        let first_path = self.first_paths.get(&xxh3_64(name.as_bytes()));
        match first_path.is_some_and(|&first| first != xxh3_64(path.as_bytes())) {
            true => Family::views(format!("/*?{name}")),
            false => Family::views(format!("{path}?")),
        }
    }

    /// Records the first parameter of a kept link, so that `filters` can spot it on other paths.
    pub fn remember(&mut self, path_and_query: &str) {
        if let Some((path, query)) = path_and_query.split_once('?') {
            self.first_paths
                .entry(xxh3_64(first_name(query).as_bytes()))
                .or_insert(xxh3_64(path.as_bytes()));
        }
    }
}

/// The first parameter's name with its `=`, so that as a pattern it matches no longer name.
fn first_name(query: &str) -> &str {
    query.split_inclusive(['=', '&']).next().unwrap_or_default()
}

fn pagination_by_query(path: &str, parameters: &[(&str, &str)]) -> Option<Family> {
    let is_filtered = !parameters.iter().all(is_pagination);
    // Many sites put the number of the first page in each link to a filter.
    let is_later_page = |parameter: &(&str, &str)| {
        is_pagination(parameter) && !(is_filtered && ["0", "1"].contains(&parameter.1))
    };
    let masked = |parameter @ (name, value): &(&str, &str)| {
        format!("{name}={}", if is_pagination(parameter) { "*" } else { value })
    };
    parameters.iter().any(is_later_page).then(|| Family {
        pattern: format!("{path}?{}", parameters.iter().map(masked).join("&")),
        kind: if is_filtered { FamilyKind::FilteredPagination } else { FamilyKind::Pagination },
    })
}

fn is_pagination((name, value): &(&str, &str)) -> bool {
    let name = name.to_ascii_lowercase();
    let is_size = ["per", "size"].iter().any(|word| name.contains(word));
    let is_known = PAGINATION_PARAMETERS.split(' ').any(|known| known == name);
    (is_known || (name.contains("page") && !is_size)) && !value.is_empty()
}

/// MediaWiki links each article to tools such as `Special:WhatLinksHere/Tea`.
fn wiki_tool(path: &str) -> Option<Family> {
    let (_, tool) = path.split_once("/Special:")?;
    let (_, article) = tool.split_once('/')?;
    Some(Family::views(path.strip_suffix(article)?.into()))
}

fn pagination_by_path(path: &str, survey: &Survey) -> Option<Family> {
    let kind = survey.optional_pages.kind_of(path);
    if !matches!(kind, PathKind::FurtherPage | PathKind::Date) {
        return None;
    }
    let mut pattern = String::new();
    for run in path.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        let run = String::from_utf8_lossy(run);
        pattern += &match run.parse::<u64>() {
            // Without its century, the pattern for `/2024/05/` would match any two folders.
            Ok(year @ 1900..=2099) if kind == PathKind::Date => format!("{}*", year / 100),
            Ok(_) => "*".into(),
            Err(_) => run.into(),
        };
    }
    Some(Family { pattern: pattern + "$", kind: FamilyKind::Pagination })
}
