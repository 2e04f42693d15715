//! What loading gives: each file while its tree is in memory, and then what is known of the site.

use crate::parse::list::Layout;
use std::sync::Arc;

use crate::diagnostic::CoverageLog;
use crate::fetch::{Place, RobotsTxt};
use crate::lint::Mention;
use crate::model::{Context, Facts, File};
use crate::parse::Parsed;
use crate::site::discover::{FoundBy, FoundSite};
use crate::value::url::Address;

/// A sitemap or a robots.txt, while its tree is in memory.
pub struct Sitemap {
    pub parsed: Parsed,
    pub context: Context,
    /// The index of its site among those that are loaded.
    pub site: usize,
    pub place: Arc<dyn Place>,
    /// The place's URL for it.
    pub url: Address,
    pub found_by: FoundBy,
    /// The hash of its contents, if the file can be read again cheaply, as from a folder.
    pub repeatable_hash: Option<u64>,
    /// Whether it only repeats an earlier file, as `sitemap.xml.gz` may `sitemap.xml`.
    pub is_copy: bool,
    /// `None` unless it is a list of URLs.
    pub layout: Option<Layout>,
}

/// What loading showed of one site.
#[derive(Default)]
pub struct LoadedSite {
    /// What became of the sitemaps that each file names.
    pub facts: Facts,
    pub mentions: Vec<Mention>,
    pub coverage: CoverageLog,
    /// `None` when it was not looked for, as beside a single file.
    pub robots: Option<RobotsTxt>,
    /// Whether it names a sitemap that was skipped because it had already been dealt with.
    pub has_skipped_sitemap: bool,
    /// Whether the search for a sitemap found none.
    pub has_no_sitemap: bool,
}

impl Sitemap {
    pub fn new(site: &FoundSite, parsed: Parsed, context: Context, url: &Address) -> Self {
        Self {
            parsed,
            context,
            site: site.number,
            place: site.mount.place.clone(),
            url: url.clone(),
            found_by: FoundBy::Given,
            repeatable_hash: None,
            is_copy: false,
            layout: None,
        }
    }

    pub fn file(&self) -> File<'_> {
        File::new(self.parsed.document(), &self.context)
    }
}
