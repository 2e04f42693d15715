//! A relative link that nests without end, as `more/` does on a server that answers any path.

use super::page_id::PageId;

pub struct EndlessLink {
    /// As a page would write it.
    pub link: String,
    /// The first page on the way that has it.
    pub source: PageId,
    /// The path in which it has come three times.
    pub example: String,
}

impl EndlessLink {
    /// `below_base` is a path below the site's base. Straight below that, the link leads where it was
    /// meant to.
    pub fn leads_to(&self, below_base: &str) -> bool {
        let starts_segment = |(start, _): (usize, _)| below_base[..start].ends_with('/');
        below_base.match_indices(&self.link).any(starts_segment)
    }
}
