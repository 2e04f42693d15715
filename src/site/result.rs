//! What checking one site gives, besides its findings.

use super::audit::Overlap;
use super::discover::FoundSite;
use super::input::Input;
use crate::diagnostic::{CoverageLog, Gap, SiteSummary};
use crate::rules::Evidence;
use crate::value::url::Address;
use std::sync::Arc;

pub struct SiteResult {
    pub address: Option<Address>,
    pub urls: usize,
    pub pages: usize,
    pub indexable: usize,
    /// The path of each sitemap, with the hashes of its URLs that cannot be indexed.
    pub unindexable: Vec<(Arc<str>, Vec<u32>)>,
    pub coverage: CoverageLog,
    pub partial_evidence: Vec<Evidence>,
    pub overlap_with_previous: Overlap,
}

impl SiteResult {
    /// Fills in all but the counts of findings.
    pub fn describe(&self, site: &FoundSite, input: &Input, summary: &mut SiteSummary) {
        let coverage = &self.coverage;
        let is_one_of_several = input.files.is_empty() && !site.prefix.is_empty();
        summary.input = input.name.clone();
        summary.name =
            if is_one_of_several { site.name(&site.mount.root) } else { input.name.clone() };
        summary.address = self.address.as_ref().map(Address::to_string);
        summary.urls = self.urls;
        summary.pages = self.pages;
        summary.indexable = self.indexable;
        summary.unindexable = self.unindexable.iter().map(|(_, urls)| urls.len()).sum();
        summary.complete =
            coverage.errors.is_empty() && coverage.count(Gap::leaves_incomplete) == 0;
        summary.failure = coverage.errors.first().cloned();
    }
}
