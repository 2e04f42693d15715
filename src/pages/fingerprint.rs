//! A hash of a page's main content, which users store in their lists.

use std::fmt;
use std::num::NonZeroU8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// The version of the method that took it.
    method: NonZeroU8,
    hash: u64,
}

impl Fingerprint {
    pub fn new(method: NonZeroU8, hash: u64) -> Self {
        Self { method, hash }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (method, hash) = text.split_once(':')?;
        Some(Self { method: method.parse().ok()?, hash: u64::from_str_radix(hash, 16).ok()? })
    }

    /// `None` when two methods took them, so that they cannot be compared.
    pub fn differs_from(self, other: Self) -> Option<bool> {
        (self.method == other.method).then_some(self.hash != other.hash)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{:016x}", self.method, self.hash)
    }
}

impl serde::Serialize for Fingerprint {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
