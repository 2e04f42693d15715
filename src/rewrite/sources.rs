//! A site's sitemaps, repaired in memory. They are read again for each step, a few at a time, so
//! that only the survey grows with the site.

use super::repair::Repairer;
use super::tally::Counts;
use crate::Error;
use crate::model::File;
use crate::site::{self, SiteAnalysis};
use crate::value::url::Address;

pub struct Sources {
    analysis: SiteAnalysis,
    pub repairer: Repairer,
}

impl Sources {
    pub fn new(mut analysis: SiteAnalysis) -> Self {
        analysis.files.retain(|file| file.digest.format.lists_pages());
        Self { analysis, repairer: Repairer::new() }
    }

    /// Gives the files an address that was inferred from the pages, unless they have one.
    pub fn set_address(&mut self, address: &Address) {
        self.analysis
            .files
            .iter_mut()
            .for_each(|file| _ = file.context.address.get_or_insert_with(|| address.clone()));
    }

    /// Calls `take` with each repaired sitemap. Gives the number of repairs, by rule.
    pub fn for_each(
        &self,
        mut take: impl FnMut(&File) -> Result<(), Error>,
    ) -> Result<Counts, Error> {
        let mut repairs = Counts::new();
        for (kept, parsed) in site::read_again(self.analysis.files.iter()).flatten() {
            let parsed = self.repairer.repair(parsed?, &kept.context, &mut repairs);
            take(&File::new(parsed.document(), &kept.context))?;
        }
        Ok(repairs)
    }
}
