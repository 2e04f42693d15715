//! The new URL that a dead one most likely became.

use foldhash::HashMap;

use super::Release;
use crate::value::url::{Address, page_of};

/// Each last segment with the listed URL that has it, or `None` when several do.
pub struct Successors<'a>(HashMap<String, Option<&'a str>>);

impl<'a> Successors<'a> {
    pub fn among(new: &'a Release) -> Self {
        let mut by_slug = HashMap::default();
        for page in &new.pages {
            if let Some(slug) = slug(page.path()) {
                by_slug.entry(slug).and_modify(|known| *known = None).or_insert(Some(page.url()));
            }
        }
        Self(by_slug)
    }

    pub fn of(&self, dead: &Address) -> Option<&'a str> {
        let successor = (*self.0.get(&slug(dead.path())?)?)?;
        successor.parse().is_ok_and(|url: Address| url.key() != dead.key()).then_some(successor)
    }
}

/// A number, or a letter or two, is shared by pages that have nothing in common.
fn slug(path: &str) -> Option<String> {
    let name = page_of(path).rsplit('/').next()?;
    let stem = [".html", ".htm", ".php", ".aspx", ".asp", ".jsp"]
        .iter()
        .find_map(|ending| name.strip_suffix(ending));
    let decoded = percent_encoding::percent_decode_str(stem.unwrap_or(name)).decode_utf8_lossy();
    let slug = decoded.to_lowercase().replace('_', "-");
    (slug.len() > 2 && slug.contains(char::is_alphabetic)).then_some(slug)
}
