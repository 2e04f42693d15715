//! Which sitemap an unlisted page belongs in.

use foldhash::HashMap;
use itertools::Itertools;

use crate::site::analysis::SiteAnalysis;
use crate::source::FileId;
use crate::value::url::section;

pub struct FilesBySection<'a> {
    /// For each section of the site, the file that lists most of its URLs. The first wins a tie.
    fullest: HashMap<&'a str, (&'a FileId, usize)>,
    site_path: &'a str,
}

impl<'a> FilesBySection<'a> {
    pub fn new(analysis: &'a SiteAnalysis, site_path: &'a str) -> Self {
        let mut fullest = HashMap::default();
        for file in analysis.files.iter().filter(|file| !file.may_be_leftover) {
            let urls = file.needed.entries.iter().map(|entry| entry.url(&analysis.urls));
            for (section, count) in urls.counts_by(|url| section(url, site_path)) {
                let best = fullest.entry(section).or_insert((&file.context.id, count));
                if count > best.1 {
                    *best = (&file.context.id, count);
                }
            }
        }
        Self { fullest, site_path }
    }

    /// The sitemap that lists this URL's neighbours, if any does.
    pub fn file_for(&self, url: &str) -> Option<&'a FileId> {
        self.fullest.get(section(url, self.site_path)).map(|(file, _)| *file)
    }
}
