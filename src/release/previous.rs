//! The last release, as `--previous` needs it.

use crate::Error;
use crate::pages::{PreviousPage, PreviousRelease, Row};
use crate::value::url::Address;

#[derive(Default)]
pub struct PreviousBuilder {
    pages: foldhash::HashMap<crate::value::url::UrlKey, PreviousPage>,
}

impl PreviousBuilder {
    pub fn add(&mut self, row: Row) {
        // Pages are looked up by the URL that is requested for them.
        let Ok(url) = row.url.parse::<Address>() else { return };
        self.pages.entry(url.key()).or_insert_with(|| PreviousPage {
            lastmod: row.lastmod.unwrap_or_default().into(),
            content: row.state.and_then(|state| state.content.current),
        });
    }

    /// Fails when it knows the content of no page.
    pub fn finish(self, name: &str) -> Result<PreviousRelease, Error> {
        if self.pages.values().all(|page| page.content.is_none()) {
            let cause = "it gives the `content` of no page; name a folder or server that has the \
                         pages, or a list that `sitemaplint urls --pages` saved from one";
            return Err(Error::cannot("compare with", name, cause));
        }
        Ok(PreviousRelease::new(name, self.pages))
    }
}
