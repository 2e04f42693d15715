//! The one cause, when a folder lacks many of the listed pages.

use foldhash::HashSet;
use itertools::Itertools;

use crate::fetch::{Mount, names};
use crate::pages::{Audit, CommonCause, Verdict};
use crate::value::url::{Address, page_stem};

/// Fewer URLs than these may each be missing for a reason of its own.
const FEWEST_WITH_A_PREFIX: usize = 3;
const FEWEST_RENDERED: usize = 10;
/// No prefix is longer, which bounds the work for each URL.
const LONGEST_PREFIX: usize = 100;

pub fn common_cause(audit: &Audit, files: &Mount, address: &Address) -> Option<CommonCause> {
    let survey = audit.survey;
    let missing = audit
        .first_listings
        .keys()
        .filter(|&&page| matches!(survey.verdict(page), Verdict::Missing(_)));
    let paths = missing.filter_map(|&page| survey.pages.url(page).below(address)).collect_vec();
    if paths.len() < FEWEST_WITH_A_PREFIX {
        return None;
    }
    let built = files.place.files(&files.root)?.files;
    let built = built
        .iter()
        .filter(|path| names::is_page(path))
        .map(|path| format!("/{path}"))
        .collect_vec();
    let stems: HashSet<_> = built.iter().map(|path| page_stem(path)).collect();

    let counts = paths.iter().flat_map(|path| prefixes_to_drop(path, &stems)).counts();
    let best = counts.into_iter().max_by_key(|&(prefix, count)| (count, std::cmp::Reverse(prefix)));
    let listed = audit.first_listings.len();
    match best {
        Some((prefix, found)) if found >= FEWEST_WITH_A_PREFIX && found * 5 >= paths.len() * 4 => {
            let is_glued = !paths.iter().any(|path| path.starts_with(&format!("{prefix}/")));
            Some(CommonCause::Prefix { prefix: format!("/{prefix}"), is_glued, found })
        }
        _ if paths.len() >= FEWEST_RENDERED
            && built.len() * 4 <= listed
            && paths.len() * 2 > listed =>
        {
            Some(CommonCause::Rendered { missing: paths.len(), built: built.len() })
        }
        _ => None,
    }
}

/// Each start of the path without which it names a page that was built.
fn prefixes_to_drop<'a>(path: &'a str, stems: &HashSet<&str>) -> impl Iterator<Item = &'a str> {
    (1..=path.len().min(LONGEST_PREFIX)).filter_map(|end| {
        let (prefix, rest) = path.split_at_checked(end)?;
        let rest = format!("/{}", rest.trim_start_matches('/'));
        (!prefix.ends_with('/') && stems.contains(page_stem(&rest))).then_some(prefix)
    })
}
