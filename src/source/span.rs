use std::ops::Range;

use super::{is_space, trim};

/// A range of bytes in a text. The limit on a file's size keeps offsets within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// Where a finding about a whole file sits.
    pub const FILE: Self = Self { start: 0, end: 0 };

    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn at(start: usize, length: usize) -> Self {
        Self::new(start, start + length)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn len(self) -> usize {
        self.end() - self.start()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    #[inline(always)]
    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::at(self.start() + by, self.len())
    }

    /// This span without the whitespace at its ends.
    pub fn trimmed(self, text: &str) -> Self {
        let inside = self.of(text);
        let padding = inside.len() - inside.trim_start_matches(is_space).len();
        Self::at(self.start() + padding, trim(inside).len())
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}
