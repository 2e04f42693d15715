//! The flags that turn on the checks of pages.

use super::inputs::InputFlags;
use std::num::NonZeroUsize;

use super::credentials::NamedServers;
use super::lists;
use crate::Error;
use crate::config::Config;
use crate::model::SkipPatterns;
use crate::place::{Opener, Target};
use crate::site::PageOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "Site")]
pub struct PageFlags {
    /// Also look at each listed page, as a crawler would
    #[arg(long)]
    pages: bool,
    /// Like --pages, but look for the pages in this folder or on this server
    #[arg(long, value_name = "FOLDER|URL")]
    pages_from: Option<String>,
    /// Like --pages, and follow links to their end to find every omitted and orphan page
    #[arg(long, conflicts_with = "sample")]
    crawl: bool,
    /// The most unlisted URLs to request from a server [default: 200, or 10000 with --crawl]
    #[arg(long, value_name = "N")]
    max_pages: Option<usize>,
    /// Neither request nor report an unlisted URL that matches, as in a Disallow line; repeatable
    #[arg(long, value_name = "PATTERN", value_parser = SkipPatterns::validate)]
    pub skip: Vec<String>,
    /// Look at only this many pages, picked by a hash of each URL
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Choose another sample
    #[arg(long, value_name = "N", requires = "sample", default_value = "0")]
    seed: u64,
}

impl PageFlags {
    pub fn named_servers<'a>(
        &'a self,
        inputs: &'a [Target],
        flags: &'a InputFlags,
    ) -> NamedServers<'a> {
        let base_url = flags.base_url.as_ref();
        NamedServers {
            inputs,
            pages_from: self.pages_from.as_deref(),
            base_url,
            site_of_lists: base_url
                .filter(|site| lists::have_pages_on(site, inputs, flags.column.as_deref())),
            previous: None,
        }
    }

    /// How to check pages, or `None` if neither the flags nor the config turn that on.
    pub fn pages(
        &self,
        configured: Option<&Config>,
        opener: &Opener,
    ) -> Result<Option<PageOptions>, Error> {
        let from = self.pages_from.as_deref().map(|from| opener.pages(from)).transpose()?;
        let is_configured = configured.is_some_and(|config| {
            config.settings.checks_pages || config.settings.crawls || config.previous.is_some()
        });
        let checks_pages = self.pages || self.crawl || is_configured || from.is_some();
        // Flags win over the config, and a sample cannot be crawled.
        let crawls = self.crawl
            || (self.sample.is_none() && configured.is_some_and(|config| config.settings.crawls));
        if self.sample.is_some() && !checks_pages {
            return Err(Error::new("`--sample` needs `--pages` or `--pages-from`"));
        }
        if self.max_pages.is_some() && !checks_pages {
            return Err(Error::new("`--max-pages` needs `--pages` or `--crawl`"));
        }
        if !self.skip.is_empty() && !checks_pages {
            return Err(Error::new("`--skip` needs `--pages` or `--crawl`"));
        }
        Ok(checks_pages.then(|| PageOptions {
            from,
            sample: self.sample.map(NonZeroUsize::get),
            seed: self.seed,
            crawls,
            most_unlisted: self.max_pages,
            skipped: self.skip.clone(),
            ..PageOptions::default()
        }))
    }
}
