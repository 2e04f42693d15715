//! Puts the settled dates into each sitemap, and into the indexes that name it.

use foldhash::HashSet;

use super::dates::{Dates, Entries, shard_key};
use crate::Error;
use crate::diagnostic::Edit;
use crate::lint::{self, Fixed};
use crate::model::{FileFormat, Node};
use crate::site::{self, Job, Sitemap};
use crate::value::url::UrlKey;

impl Dates {
    /// Calls `keep` with each sitemap whose dates changed. Gives the number of dates written, and
    /// an error for each file that could not be updated.
    pub fn apply(
        &self,
        job: &Job,
        mut keep: impl FnMut(&Sitemap, Fixed) -> Result<(), String>,
    ) -> (usize, Vec<Error>) {
        let mut written = 0;
        let mut errors = Vec::new();
        for sitemap in site::load(&self.sites, job).flatten() {
            let edits = self.edits(&sitemap);
            let count = if sitemap.is_copy { 0 } else { edits.iter().flatten().count() };
            let fixed = match edits.into_iter().collect() {
                Some(edits) => lint::edit(&sitemap.file(), "lastmod", edits),
                None => Err("a comment or broken XML stands in one of its dates"),
            };
            match fixed
                .map_err(String::from)
                .and_then(|fixed| fixed.map_or(Ok(()), |fixed| keep(&sitemap, fixed)))
            {
                Ok(()) => written += count,
                Err(cause) => {
                    errors.push(Error::cannot("write dates in", sitemap.context.path(), cause))
                }
            }
        }
        (written, errors)
    }

    /// The edits that the sitemap's dates need, with `None` for each edit that cannot be made.
    fn edits(&self, sitemap: &Sitemap) -> Vec<Option<Edit>> {
        let document = sitemap.parsed.document();
        let edit = |entry: Node| {
            let lastmod = entry.lastmod();
            let date = match document.format {
                FileFormat::UrlSet => self.date_of(entry),
                // An index need not give dates, and gets none that it did not have.
                FileFormat::Index if lastmod.is_some() => {
                    let shard = shard_key(entry.loc()?, &self.sites[sitemap.site])?;
                    Some(self.latest_in(shard)?)
                }
                _ => return None,
            };
            (date != lastmod.map(Node::text)).then(|| match date {
                Some(date) => entry.lastmod_edit(date),
                None => lastmod?.removal(),
            })
        };
        document.entries().filter_map(edit).collect()
    }

    /// The latest date of the pages that a sitemap leads to.
    fn latest_in(&self, sitemap: UrlKey) -> Option<&str> {
        let mut pending = vec![sitemap];
        let mut visited = HashSet::default();
        let mut latest = None;
        while let Some(file) = pending.pop() {
            match self.files.get(&file).filter(|_| visited.insert(file)) {
                Some(Entries::Pages(date_in_file)) => latest = latest.max(date_in_file.as_ref()),
                Some(Entries::Sitemaps(shards)) => pending.extend(shards),
                None => {}
            }
        }
        Some(&latest?.1)
    }
}
