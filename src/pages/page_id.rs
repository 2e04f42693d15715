//! The identity of a URL within one survey.

use std::num::NonZeroU32;

/// Ids are ordered as their URLs were first met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageId(NonZeroU32);

impl PageId {
    /// Its place in a list that has an item for each page.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    pub(super) fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }
}
