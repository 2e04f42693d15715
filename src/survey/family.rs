//! Families of URLs that may have no end: filters, a wiki's tools, calendars and pagination.

use foldhash::HashMap;
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use crate::pages::Survey;
use crate::value::url::PathKind;

const ACTION_PARAMETERS: [&str; 2] = ["action", "do"];
/// Besides these, any name with `page` in it that does not set a page's size.
const PAGINATION_PARAMETERS: [&str; 11] = [
    "p",
    "pg",
    "seite",
    "pagina",
    "offset",
    "start",
    "from",
    "after",
    "cursor",
    "skip",
    "updated-max",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Family {
    /// The `--skip` that matches its URLs.
    pub pattern: String,
    /// Whether its pages follow one another, so that the last may only be reached through all the others.
    pub is_series: bool,
}

/// Tells the family of each link that is met.
#[derive(Default)]
pub struct Classifier {
    /// For each name that starts a query, the first path that it was met on. Both are hashes.
    first_paths: HashMap<u64, u64>,
}

impl Classifier {
    /// `None` for a URL that may be a page in its own right. `tail` is its path and query.
    pub fn family_of(&self, tail: &str, survey: &Survey) -> Option<Family> {
        let Some((path, query)) = tail.split_once('?') else {
    return wiki_tool(tail).or_else(|| series_by_path(tail, survey));
};
        if !survey.listed.is_filtered_view(tail) {
            return None;
        }
        let parameters =
            query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, ""))).collect_vec();
        let variants = |pattern| Some(Family { pattern, is_series: false });
        if let Some((name, value)) =
            parameters.iter().find(|(name, _)| ACTION_PARAMETERS.contains(name))
        {
            return variants(format!("/*{name}={value}"));
        }
        // One other parameter may say which list it is. With more, it is one of countless views.
        // Many sites also put `page=1` in each link to a filter.
        let leads_on = |&(name, value): &(&str, &str)| {
            is_pagination((name, value)) && (value != "1" || parameters.len() == 1)
        };
        if parameters.len() <= 2 && parameters.iter().any(leads_on) {
            let masked = |&(name, value): &(&str, &str)| {
                format!("{name}={}", if is_pagination((name, value)) { "*" } else { value })
            };
            let pattern = format!("{path}?{}", parameters.iter().map(masked).join("&"));
            return Some(Family { pattern, is_series: true });
        }
        let (name, _) = parameters[0];
        let own_path = xxh3_64(path.as_bytes());
        match self.first_paths.get(&xxh3_64(name.as_bytes())) {
            Some(&first_path) if first_path != own_path => variants(format!("/*?{name}")),
            _ => variants(format!("{path}?")),
        }
    }

    /// Notes a link that is kept, so that its parameter on other paths makes one family of those.
    pub fn remember(&mut self, tail: &str) {
        if let Some((path, query)) = tail.split_once('?') {
            let name = query.split(['=', '&']).next().unwrap_or_default();
            self.first_paths.entry(xxh3_64(name.as_bytes())).or_insert(xxh3_64(path.as_bytes()));
        }
    }
}

fn is_pagination((name, value): (&str, &str)) -> bool {
    let name = name.to_ascii_lowercase();
    let is_size = ["per", "size"].iter().any(|word| name.contains(word));
    (PAGINATION_PARAMETERS.contains(&&*name) || (name.contains("page") && !is_size))
        && !value.is_empty()
}

/// MediaWiki links each article to tools such as `Special:WhatLinksHere/Tea`.
fn wiki_tool(path: &str) -> Option<Family> {
    let (_, tool) = path.split_once("/Special:")?;
    let (_, article) = tool.split_once('/')?;
    Some(Family { pattern: path.strip_suffix(article)?.into(), is_series: false })
}

fn series_by_path(path: &str, survey: &Survey) -> Option<Family> {
    let is_series =
        matches!(survey.optional_pages.kind_of(path), PathKind::FurtherPage | PathKind::Date)
            && survey.optional_pages.need_not_be_listed(path, None);
    let masked = || {
        path.chars()
            .map(|c| if c.is_ascii_digit() { '*' } else { c })
            .dedup_by(|a, b| (*a, *b) == ('*', '*'))
    };
    is_series.then(|| Family { pattern: masked().chain(['$']).collect(), is_series })
}
