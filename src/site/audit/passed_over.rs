//! Pages that are not reported because they are optional: they need be neither listed nor linked.

use foldhash::HashSet;

use crate::source::{count, quote};
use crate::value::url::{Address, AliasKey};

#[derive(Default)]
pub struct PassedOver {
    pages: HashSet<AliasKey>,
    /// The first in the alphabet.
    example: Option<String>,
}

impl PassedOver {
    pub fn add(&mut self, url: &Address) {
        self.pages.insert(AliasKey::new(url.path(), url.query().unwrap_or_default()));
        if self.example.as_deref().is_none_or(|example| url.as_str() < example) {
            self.example = Some(url.to_string());
        }
    }

    pub fn in_words(&self) -> Option<String> {
        Some(format!(
            "Passed over {}, such as {}: archives, attachments and the like need no link, \
             and no entry unless the sitemap lists others of their kind",
            count(self.pages.len(), "page"),
            quote(self.example.as_ref()?)
        ))
    }
}
