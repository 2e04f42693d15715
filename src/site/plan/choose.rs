//! Which of a site's listed pages are requested, and at which address.

use crate::pages::{Survey, Verdict};
use foldhash::HashSet;
use itertools::Itertools;

use crate::diagnostic::{CoverageLog, Gap};
use crate::fetch::Mount;
use crate::site::analysis::{KeptFile, SiteAnalysis};
use crate::site::discover::infer;
use crate::site::job::PageOptions;
use crate::site::needed::NeededByEntry;
use crate::value::url::{Address, UrlKey};

const NO_ADDRESS: &str = "the site's address is not known; pass `--base-url`, and `--pages-from` \
                          if a server renders the pages";

/// The pages that are requested on behalf of one file.
pub struct Chosen<'a> {
    pub file: &'a KeptFile,
    pub address: Address,
    pub entries: Vec<(UrlKey, &'a NeededByEntry)>,
}

impl Chosen<'_> {
    /// Whether nothing names the file and most of its pages are missing, so that it says nothing of
    /// the site.
    pub fn is_leftover(&self, survey: &Survey) -> bool {
        let pages = self.entries.iter().filter_map(|&(key, _)| survey.pages.id(key));
        let missing = pages.filter(|&page| matches!(survey.verdict(page), Verdict::Missing(_)));
        self.file.may_be_leftover && missing.count() * 2 > self.entries.len()
    }
}

/// Chooses the pages to request: the sample, or else all, each under the first entry that lists it.
/// If `files` has no address, sets it to the address inferred from the pages.
pub fn choose<'a>(
    analysis: &'a SiteAnalysis,
    listed: &[UrlKey],
    pages: &PageOptions,
    files: &mut Mount,
    coverage: &mut CoverageLog,
) -> Vec<Chosen<'a>> {
    let mut remaining = sample(listed, pages);
    let mut chosen = Vec::new();
    let named_address = files.address.clone();
    if let Some(listed) = conflicting_address_of_pages(analysis, files) {
        files.address = Some(listed);
    }
    for file in &analysis.files {
        let mut entries = Vec::new();
        for entry in &file.needed.entries {
            let is_chosen = match entry.listed {
                Some(key) => remaining.remove(&key),
                None => pages.sample.is_none(),
            };
            match &entry.page {
                _ if !is_chosen => {}
                Ok(key) => entries.push((*key, entry)),
                Err(page) => coverage.note(Gap::Page, &page.url, page.reason),
            }
        }
        if entries.is_empty() {
            continue;
        }
        if files.address.is_none() {
            files.address = infer_address(file, analysis, files);
        }
        let own_address =
            file.context.address.as_ref().filter(|&own| Some(own) != named_address.as_ref());
        match own_address.or(files.address.as_ref()) {
            Some(address) => chosen.push(Chosen { file, address: address.clone(), entries }),
            None => coverage.note(
                Gap::Page,
                &format!("the pages of {}", file.context.path()),
                NO_ADDRESS,
            ),
        }
    }
    chosen
}

fn sample(listed: &[UrlKey], pages: &PageOptions) -> HashSet<UrlKey> {
    let Some(size) = pages.sample else { return listed.iter().copied().collect() };
    // Taking every nth URL would fall in step with a sitemap that alternates languages.
    let rank = |key: &UrlKey| key.rank(pages.seed);
    listed.iter().copied().k_smallest_by_key(size.min(listed.len()), rank).collect()
}

/// Where the listed pages are, if they are all on one origin and the address that was inferred from
/// robots.txt or an index is on another. `address-mismatch` reports the disagreement.
fn conflicting_address_of_pages(analysis: &SiteAnalysis, files: &Mount) -> Option<Address> {
    let named = files.address.as_ref()?;
    if analysis.files.iter().any(|file| file.context.is_address_given) {
        return None;
    }
    let entries = analysis.files.iter().flat_map(|file| &file.needed.entries);
    let mut urls = entries.filter_map(|entry| analysis.urls.address(*entry.page.as_ref().ok()?));
    let first = urls.next().filter(|first| !first.origin.is(&named.origin))?;
    if !urls.all(|url| url.origin.is(&first.origin)) {
        return None;
    }
    analysis.files.iter().find_map(|file| infer_address(file, analysis, files))
}

fn infer_address(file: &KeptFile, analysis: &SiteAnalysis, files: &Mount) -> Option<Address> {
    let keys = file.needed.entries.iter().flat_map(|entry| &entry.page);
    let urls = keys.filter_map(|&key| analysis.urls.address(key)).take(infer::SAMPLE_SIZE);
    infer::from_pages(files, &urls.collect_vec())
}
