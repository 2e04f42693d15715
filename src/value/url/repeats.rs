//! Whether any URL occurs twice. Most sites have no repeat, and comparing the keys is enough to
//! show that.

use foldhash::{HashSet, HashSetExt};
use rayon::prelude::*;

use super::UrlKey;

/// A set of this many keys stays in a core's cache.
const KEYS_IN_BUCKET: usize = 64 << 10;

/// `count` says about how many keys there are.
pub fn has_repeats(keys: impl Iterator<Item = UrlKey>, count: usize) -> bool {
    if count <= KEYS_IN_BUCKET {
        return has_repeats_in_bucket(keys, count);
    }
    let mut buckets = vec![Vec::new(); count.div_ceil(KEYS_IN_BUCKET).next_power_of_two()];
    let mask = buckets.len() - 1;
    let usual = count / buckets.len();
    buckets.iter_mut().for_each(|bucket| bucket.reserve_exact(usual + usual / 16));
    keys.for_each(|key| buckets[key.0 as usize & mask].push(key));
    buckets.par_iter().any(|bucket| has_repeats_in_bucket(bucket.iter().copied(), bucket.len()))
}

fn has_repeats_in_bucket(mut keys: impl Iterator<Item = UrlKey>, count: usize) -> bool {
    let mut seen = HashSet::with_capacity(count);
    !keys.all(|key| seen.insert(key))
}

#[test]
fn finds_one_repeat_among_many_buckets() {
    let count = 5 * KEYS_IN_BUCKET;
    let keys = |count: usize| (0..count as u64).map(UrlKey);
    assert!(!has_repeats(keys(count), count));
    assert!(has_repeats(keys(count).chain([UrlKey(7)]), count));
    assert!(!has_repeats(keys(0), 0));
}
