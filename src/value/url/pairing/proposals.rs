//! The edits that are worth trying on every dead URL, found from a sample of them.

use std::cmp::Reverse;

use foldhash::HashMap;
use itertools::Itertools;

use super::Replacement;
use super::spelling::{Parts, simplified};

/// These limits keep the work linear in the number of URLs.
const SAMPLE_SIZE: usize = 500;
const MOST_PAGES_FOR_A_SEGMENT: usize = 64;
const MOST_SEGMENTS: usize = 8;
const LONGEST_GLUED_PREFIX: usize = 40;
const MOST_PROPOSALS: usize = 32;

/// The edits to try. Those that most URLs of the sample suggest come first.
pub fn propose(dead: &[&str], live: &[&str]) -> Vec<Replacement> {
    let step = dead.len().div_ceil(SAMPLE_SIZE).max(1);
    let sample =
        dead.iter().step_by(step).map(|path_and_query| Parts::of(path_and_query)).collect_vec();
    let mut by_segment: HashMap<String, Vec<Parts>> =
        sample.iter().flat_map(|&url| segments_to_find(url)).map(|key| (key, Vec::new())).collect();
    for page in live.iter().map(|path_and_query| Parts::of(path_and_query)) {
        for segment in page.segments().rev().take(MOST_SEGMENTS) {
            let pages = by_segment.get_mut(&simplified(segment));
            if let Some(pages) = pages.filter(|pages| pages.len() <= MOST_PAGES_FOR_A_SEGMENT) {
                pages.push(page);
            }
        }
    }
    by_segment.retain(|_, pages| pages.len() <= MOST_PAGES_FOR_A_SEGMENT);
    let suggested_by = |&url: &Parts| {
        let pages = segments_to_find(url).into_iter().filter_map(|key| by_segment.get(&key));
        pages
            .flatten()
            .flat_map(move |&page| Replacement::between(url, page))
            .unique()
            .collect_vec()
    };
    let votes =
        sample.iter().flat_map(suggested_by).filter(|edit| !edit.exchanges_languages()).counts();
    votes
        .into_iter()
        .map(|(edit, votes)| (Reverse(votes), edit.size(), edit))
        .k_smallest(MOST_PROPOSALS)
        .map(|(.., edit)| edit)
        .collect()
}

/// The URL's segments, and each suffix of the last segment, in case a prefix is glued to it.
fn segments_to_find(url: Parts) -> Vec<String> {
    let mut segments = url.segments().rev().take(MOST_SEGMENTS).map(simplified).collect_vec();
    let last = segments.first().cloned().unwrap_or_default();
    let ends = last.char_indices().skip(1).take(LONGEST_GLUED_PREFIX);
    segments.extend(ends.map(|(start, _)| last[start..].to_owned()));
    segments
}
