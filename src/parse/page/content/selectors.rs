//! The selectors of `ignore-content`.

use itertools::Itertools;

use super::super::tags::Tag;
use crate::source::quote;

#[derive(Clone, Debug, Default)]
pub struct Selectors(Vec<String>);

impl Selectors {
    pub fn validate(selector: &str) -> Result<String, String> {
        let name = selector.strip_prefix(['#', '.']).unwrap_or(selector);
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            return Err(format!(
                "{} is not a selector of the form `tag`, `#id` or `.class`",
                quote(selector)
            ));
        }
        Ok(if name == selector { name.to_ascii_lowercase() } else { selector.into() })
    }

    pub fn new(selectors: Vec<String>) -> Self {
        Self(selectors.into_iter().sorted().dedup().collect())
    }

    pub(super) fn matches(&self, tag: &Tag) -> bool {
        self.0.iter().any(|selector| match selector.split_at_checked(1) {
            Some(("#", id)) => tag.attribute("id") == Some(id),
            Some((".", class)) => tag.has_word("class", class),
            _ => tag.name == selector.as_bytes(),
        })
    }

    /// 0 when there are none.
    pub(super) fn hash(&self) -> u16 {
        if self.0.is_empty() {
            0
        } else {
            (xxhash_rust::xxh3::xxh3_64(self.0.join(" ").as_bytes()) as u16).max(1)
        }
    }
}
