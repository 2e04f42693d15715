//! A relative link that nests without end, as `more/` does on a server that serves any path.

use super::page_id::PageId;

pub struct EndlessLink {
    /// As a page would write it.
    pub link: String,
    /// The real page on which the nesting starts.
    pub source: PageId,
    /// A path in which the link repeats four times.
    pub example: String,
}

impl EndlessLink {
    /// Whether the link, on a page with the path `from`, leads to the path `to` or to a folder
    /// above it. False for a page in the site's `base` folder, where the link works as intended.
    pub fn leads(&self, from: &str, to: &str, base: &str) -> bool {
        let path = from.split_once('?').map_or(from, |(path, _)| path);
        let folder = path.trim_end_matches(|c| c != '/');
        folder != base && to.strip_prefix(folder).is_some_and(|rest| rest.starts_with(&self.link))
    }
}
