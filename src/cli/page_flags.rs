//! The flags that ask for pages to be looked at.

use std::num::NonZeroUsize;

use crate::Error;
use crate::place::{Opener, Target};
use crate::site::Pages;

#[derive(clap::Args)]
#[command(next_help_heading = "Site")]
pub struct PageFlags {
    /// Also look at each listed page, as a crawler would
    #[arg(long)]
    pages: bool,
    /// Like --pages, but look for the pages in this folder or on this server
    #[arg(long, value_name = "FOLDER|URL")]
    pages_from: Option<String>,
    /// Look at only this many pages, picked by a hash of each URL
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Choose another sample
    #[arg(long, value_name = "N", requires = "sample", default_value = "0")]
    seed: u64,
}

impl PageFlags {
    pub fn pages(
        &self,
        is_configured: bool,
        opener: &Opener,
        targets: &[Target],
    ) -> Result<Option<Pages>, Error> {
        let from =
            self.pages_from.as_deref().map(|from| opener.pages(from, targets)).transpose()?;
        let is_asked = self.pages || is_configured || from.is_some();
        if self.sample.is_some() && !is_asked {
            return Err(Error::new("`--sample` needs `--pages` or `--pages-from`"));
        }
        Ok(is_asked.then(|| Pages {
            from,
            sample: self.sample.map(NonZeroUsize::get),
            seed: self.seed,
        }))
    }
}
