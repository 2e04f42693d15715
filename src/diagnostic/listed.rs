//! What is known of each listed URL, in a form that is compact enough for an HTML report.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::source::{LONGEST_URL, is_unprintable};

/// With this many 32-bit hashes, an unlisted URL matches one less than once in 20,000 lookups.
const MOST_URLS: usize = 200_000;

/// Each URL is kept as its hash.
#[derive(Clone, Debug, Default)]
pub struct ListedUrls {
    /// By the path of each sitemap.
    pub files: BTreeMap<Arc<str>, ListedInFile>,
    total: usize,
    /// The URLs and the whole files that have a finding which the baseline accepts.
    pub accepted_urls: Vec<u32>,
    pub accepted_files: BTreeSet<Arc<str>>,
}

#[derive(Clone, Debug, Default)]
pub struct ListedInFile {
    /// The index of its site in the report.
    pub site: usize,
    pub count: usize,
    /// The hashes of the file's URLs. Empty once the run has more than `MOST_URLS`.
    pub urls: Vec<u32>,
    /// The hashes of the URLs whose pages cannot be indexed.
    pub unindexable: Vec<u32>,
}

impl ListedUrls {
    /// FNV-1a of the decoded bytes, without invisible characters. `lookup.js` computes it too.
    pub fn hash(url: &str) -> u32 {
        // A finding holds no more of its URL than this.
        let url = url.char_indices().nth(LONGEST_URL).map_or(url, |(end, _)| &url[..end]);
        let visible = url
            .trim()
            .replace(|c| is_unprintable(c) || matches!(c, '\u{a0}' | '\u{ad}' | '\u{2060}'), "");
        let bytes = percent_encoding::percent_decode_str(&visible);
        bytes.fold(2_166_136_261, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619))
    }

    pub fn add<'a>(
        &mut self,
        site: usize,
        path: &Arc<str>,
        count: usize,
        urls: impl Iterator<Item = &'a str>,
    ) {
        self.total += count;
        let urls = if self.knows_all() { urls.map(Self::hash).collect() } else { Vec::new() };
        self.files
            .insert(path.clone(), ListedInFile { site, count, urls, unindexable: Vec::new() });
    }

    /// `url` is `None` for a finding about the whole file.
    pub fn accept(&mut self, url: Option<&str>, path: &Arc<str>) {
        match url {
            Some(url) => self.accepted_urls.push(Self::hash(url)),
            None => _ = self.accepted_files.insert(path.clone()),
        }
    }

    /// `sites_before` is the number of sites in the report before the first site of `other`.
    pub fn append(&mut self, mut other: Self, sites_before: usize) {
        other.files.values_mut().for_each(|file| file.site += sites_before);
        self.files.append(&mut other.files);
        self.total += other.total;
        self.accepted_urls.append(&mut other.accepted_urls);
        self.accepted_files.append(&mut other.accepted_files);
    }

    pub fn knows_all(&self) -> bool {
        self.total <= MOST_URLS
    }
}
