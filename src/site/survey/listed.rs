//! The pages that a site's sitemaps list, under any spelling of their URLs.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::wanted::Wanted;
use crate::value::url::{Key, page_stem, section};

/// A hash that is equal for URLs which most likely are one page: those that differ in their origin,
/// letter case, escapes, final slash, index file, `.html`, or a query that selects no page.
pub type Spelling = u64;

pub struct ListedPages {
    /// The key that each page is requested by, if it can be.
    keys: HashMap<Spelling, Option<Key>>,
    /// The sets of parameter names that listed URLs have.
    query_shapes: HashSet<String>,
    /// For each section of the site, the number of the file that lists the most of it.
    files_by_section: HashMap<String, usize>,
    first_file: usize,
    site_path: String,
}

impl ListedPages {
    pub fn new(wanted: &Wanted, site_path: &str, first_file: usize) -> Self {
        let mut listed = Self {
            keys: HashMap::default(),
            query_shapes: HashSet::default(),
            files_by_section: HashMap::default(),
            first_file,
            site_path: site_path.into(),
        };
        let mut counts = HashMap::<(&str, usize), usize>::default();
        for (file, of_file) in wanted.files.iter().enumerate() {
            for entry in &of_file.entries {
                let (key, url) = match &entry.page {
                    Ok(key) => (Some(*key), wanted.text(*key)),
                    Err(page) => (None, &*page.url),
                };
                let tail = tail_of(url);
                listed.query_shapes.extend(tail.split_once('?').map(|(_, query)| shape_of(query)));
                listed.keys.entry(listed.spelling(tail)).or_insert(key);
                *counts.entry((section(url, site_path), file)).or_default() += 1;
            }
        }
        // The last one wins, which is the fullest file, and of those the first.
        let ranked = counts
            .into_iter()
            .sorted_by_key(|&((_, file), count)| (count, std::cmp::Reverse(file)));
        listed
            .files_by_section
            .extend(ranked.map(|((section, file), _)| (section.to_owned(), file)));
        listed
    }

    pub fn spelling(&self, tail: &str) -> Spelling {
        let (path, query) = tail.split_once('?').unwrap_or((tail, ""));
        let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy().to_lowercase();
        let query = if self.is_filtered_view(tail) { "" } else { query };
        let query: Vec<u8> = percent_encoding::percent_decode_str(query).collect();
        xxh3_64_with_seed(page_stem(&path).as_bytes(), xxh3_64(&query))
    }

    pub fn has(&self, tail: &str) -> bool {
        self.keys.contains_key(&self.spelling(tail))
    }

    /// The key of the listed URL that this one is a spelling of.
    pub fn key_like(&self, tail: &str) -> Option<Key> {
        *self.keys.get(&self.spelling(tail))?
    }

    /// Whether the URL has a query unlike that of any listed page, as one to sort or to track has.
    pub fn is_filtered_view(&self, tail: &str) -> bool {
        tail.split_once('?').is_some_and(|(_, query)| !self.query_shapes.contains(&shape_of(query)))
    }

    /// The number of the sitemap in which this URL's neighbours are.
    pub fn file_for(&self, url: &str) -> usize {
        self.files_by_section.get(section(url, &self.site_path)).copied().unwrap_or(self.first_file)
    }
}

/// The path and query. The text need not be a valid URL.
fn tail_of(url: &str) -> &str {
    let url = url.split_once('#').map_or(url, |(before, _)| before);
    match url.split_once("://") {
        Some((_, rest)) => rest.find(['/', '?']).map_or("", |start| &rest[start..]),
        None => url,
    }
}

fn shape_of(query: &str) -> String {
    query
        .split('&')
        .map(|pair| pair.split_once('=').map_or(pair, |(name, _)| name))
        .sorted()
        .join("&")
}
