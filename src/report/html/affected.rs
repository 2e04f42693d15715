//! How many URLs the findings affect, including findings about whole files and sites.

use foldhash::HashSet;

use crate::diagnostic::{Extent, Harm, ListedUrls, Report};

pub fn count(report: &Report) -> usize {
    let mut whole_files = HashSet::default();
    // Each pair is a site, and whether all its URLs are affected or only the unindexable ones.
    let mut wide_in_sites = HashSet::default();
    let mut urls = HashSet::default();
    for found in &report.diagnostics {
        urls.extend(found.url().map(ListedUrls::hash));
        // A finding about pages that are hard to find does not affect all the listed URLs.
        match found.extent {
            _ if report.causes.all[found.cause].key.harm == Harm::HidesPages => {}
            Extent::Url => {}
            Extent::File => _ = whole_files.insert(&found.path),
            extent => _ = wide_in_sites.insert((found.site as usize, extent == Extent::Site)),
        }
    }
    let mut unhashed = 0;
    for (path, file) in &report.listed.files {
        if whole_files.contains(path) || wide_in_sites.contains(&(file.site, true)) {
            urls.extend(&file.urls);
            unhashed += if file.urls.is_empty() { file.count } else { 0 };
        } else if wide_in_sites.contains(&(file.site, false)) {
            urls.extend(&file.unindexable);
        }
    }
    // URLs without hashes cannot be deduplicated and may count twice, so cap the total.
    if unhashed > 0 { (urls.len() + unhashed).min(report.summary.urls) } else { urls.len() }
}
