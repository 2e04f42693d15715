//! The two senses in which URLs are equal. Each is a hash, since a site may list millions.

use percent_encoding::percent_decode_str;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::page_stem;

/// Equal for the same URL, as RFC 3986 compares them: whatever the case of its host, a default port
/// or the way that a character is escaped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UrlKey(pub(super) u64);

/// Equal for URLs that most likely are one page: those that differ in their origin, letter case,
/// escapes, final slash, index file or `.html`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AliasKey(u64);

/// A hash of a set of URLs: the sum of their keys, so that their order does not matter.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct KeySum(u64);

impl UrlKey {
    /// For text that is no URL, and so equals only itself.
    pub fn of_other_text(text: &str) -> Self {
        Self(xxh3_64(text.as_bytes()))
    }

    /// The hash itself, so that a table need not hash the key again.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Its place in a random order, which the seed chooses.
    pub fn rank(self, seed: u64) -> u64 {
        xxh3_64_with_seed(&self.0.to_le_bytes(), seed)
    }
}

impl AliasKey {
    pub fn new(path: &str, query: &str) -> Self {
        let path = percent_decode_str(path).decode_utf8_lossy().to_lowercase();
        let query: Vec<u8> = percent_decode_str(query).collect();
        Self(xxh3_64_with_seed(page_stem(&path).as_bytes(), xxh3_64(&query)))
    }
}

impl KeySum {
    pub fn plus(self, key: UrlKey) -> Self {
        Self(self.0.wrapping_add(key.0))
    }
}
