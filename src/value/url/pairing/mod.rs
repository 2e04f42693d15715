//! Pairs dead URLs with the live pages that were meant, and names what differs.
//!
//! It works on paths with their queries, and knows nothing of sitemaps or requests. A made-up cause
//! is worse than none, so a URL that two pages fit equally stays unpaired.

mod proposals;
mod replacement;
mod spelling;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::hash::Hash;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::AliasKey;
pub use replacement::Replacement;
use spelling::{Parts, decoded};

/// An edit that mends fewer URLs than this may fit by chance.
const FEWEST_FOR_AN_EDIT: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Difference {
    Segments(Replacement),
    /// Such as `.html` and `/`.
    Ending {
        from: String,
        to: String,
    },
    Case,
    Separators,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Pair {
    /// The index of the live page.
    pub live: usize,
    /// `None` when the only evidence is that no other live page has the same last segment.
    pub difference: Option<Difference>,
}

/// An edit that turns a dead URL into a live page. Both are indexes.
#[derive(Clone, Copy)]
struct Fit {
    edit: usize,
    live: usize,
}

/// Gives the pair of each dead URL, if it has one. `expected` holds edits that the caller already
/// suspects, which are trusted even if they mend only one URL.
pub fn pair(dead: &[&str], live: &[&str], expected: &[Replacement]) -> Vec<Option<Pair>> {
    if dead.is_empty() {
        return Vec::new();
    }
    let by_key = unambiguous(live, |page| Some(page.key()));
    let by_name = unambiguous(live, Parts::name);
    let find = |path_and_query: &str| by_key.get(&Parts::of(path_and_query).key()).copied();
    let edits =
        expected.iter().cloned().chain(proposals::propose(dead, live)).unique().collect_vec();

    let fits_of = |&path_and_query: &&str| {
        let has_name = Parts::of(path_and_query).name().is_some();
        // `/product/7` and `/page/7` have nothing in common.
        let is_usable = |&(index, edit): &(usize, &Replacement)| {
            has_name || index < expected.len() || !edit.is_exchange()
        };
        let usable = edits.iter().enumerate().filter(is_usable);
        usable
            .filter_map(|(index, edit)| {
                Some(Fit { edit: index, live: find(&edit.apply(path_and_query)?)? })
            })
            .collect_vec()
    };
    let fits: Vec<_> = dead.par_iter().map(fits_of).collect();
    let chosen = choose(&fits, &edits, expected.len());
    let is_trusted = trusted(dead, &chosen, &edits, expected.len());

    let pair_of = |(&path_and_query, fit): (&&str, Option<Fit>)| {
        if let Some(index) = find(path_and_query) {
            return Some(Pair { live: index, difference: respelling(path_and_query, live[index]) });
        }
        if let Some(fit) = fit.filter(|fit| is_trusted[fit.edit]) {
            let difference = Difference::Segments(edits[fit.edit].clone());
            return Some(Pair { live: fit.live, difference: Some(difference) });
        }
        Some(Pair { live: *by_name.get(&Parts::of(path_and_query).name()?)?, difference: None })
    };
    dead.iter().zip(chosen).map(pair_of).collect()
}

/// Maps each key to the index of its page. A key that two different pages share is left out.
fn unambiguous<'a, K: Hash + Eq>(
    pages: &[&'a str],
    key: impl Fn(Parts<'a>) -> Option<K>,
) -> HashMap<K, usize> {
    let alias = |index: usize| {
        let parts = Parts::of(pages[index]);
        AliasKey::new(parts.stem, parts.query)
    };
    let mut firsts = HashMap::<K, Option<usize>>::default();
    for (index, key) in
        pages.iter().map(|path_and_query| key(Parts::of(path_and_query))).enumerate()
    {
        let Some(key) = key else { continue };
        firsts
            .entry(key)
            .and_modify(|first| *first = first.filter(|&first| alias(first) == alias(index)))
            .or_insert(Some(index));
    }
    firsts.into_iter().filter_map(|(key, first)| Some((key, first?))).collect()
}

/// For each dead URL, the smallest of the edits that mend about as many URLs as its best one does.
fn choose(fits: &[Vec<Fit>], edits: &[Replacement], expected: usize) -> Vec<Option<Fit>> {
    let mended = fits.iter().flatten().counts_by(|fit| fit.edit);
    let rank = |fit: &Fit| (fit.edit >= expected, edits[fit.edit].size());
    let best_of = |fits: &Vec<Fit>| {
        let most = fits.iter().map(|fit| mended[&fit.edit]).max()?;
        let rivals = fits.iter().copied().filter(|fit| mended[&fit.edit] * 2 >= most);
        let smallest = rivals.min_set_by_key(rank);
        smallest.iter().map(|fit| fit.live).all_equal_value().ok()?;
        smallest
            .into_iter()
            .min_by_key(|fit| (Reverse(mended[&fit.edit]), edits[fit.edit].is_glued()))
    };
    fits.iter().map(best_of).collect()
}

/// For each edit, whether it mends several URLs, and at least as many as it would leave dead.
fn trusted(
    dead: &[&str],
    chosen: &[Option<Fit>],
    edits: &[Replacement],
    expected: usize,
) -> Vec<bool> {
    let mut mended = chosen.iter().flatten().counts_by(|fit| fit.edit);
    mended.retain(|&edit, urls| edit < expected || *urls >= FEWEST_FOR_AN_EDIT);
    let is_still_dead = |fit: &Option<Fit>| fit.is_none_or(|fit| !mended.contains_key(&fit.edit));
    let still_dead = dead.iter().zip(chosen).filter(|(_, fit)| is_still_dead(fit)).collect_vec();
    let is_trusted = |(index, edit): (usize, &Replacement)| {
        mended.get(&index).is_some_and(|&urls| {
            urls >= still_dead
                .iter()
                .filter(|(path_and_query, _)| edit.apply(path_and_query).is_some())
                .count()
        })
    };
    edits.iter().enumerate().map(is_trusted).collect()
}

/// How two spellings of one path differ, if they do.
fn respelling(dead: &str, live: &str) -> Option<Difference> {
    let dead = Parts::of(dead);
    let live = Parts::of(live);
    let [dead_stem, live_stem] = [dead.stem, live.stem].map(decoded);
    if dead_stem.to_lowercase() != live_stem.to_lowercase() {
        Some(Difference::Separators)
    } else if dead_stem != live_stem {
        Some(Difference::Case)
    } else {
        (dead.ending != live.ending)
            .then(|| Difference::Ending { from: dead.ending.into(), to: live.ending.into() })
    }
}
