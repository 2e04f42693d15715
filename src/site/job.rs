//! What a run is given.

use crate::model::SkipPatterns;
use crate::parse::ContentSettings;
use std::sync::Arc;

use super::discover::FoundSite;
use super::input::Input;
use crate::Error;
use crate::config::Settings;
use crate::fetch::Mount;
use crate::pages::PreviousRelease;
use crate::parse::PageNeeds;
use crate::rules::{self, Evidence};
use crate::survey::{Progress, Reader};
use crate::value::url::Address;

/// Where this is false, the linker leaves out the survey and the hosts.
pub const CAN_SURVEY: bool = !cfg!(feature = "sitemaps-only");

/// All that a run needs besides its inputs.
#[derive(Clone)]
pub struct Job<'a> {
    pub purpose: Purpose,
    pub settings: &'a Settings,
    /// The clock, in seconds since 1970.
    pub now: i64,
    pub pages: Option<PageOptions>,
    pub progress: &'a dyn Progress,
}

/// What the pages are looked at for, which decides what is gathered of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The rules that are on say what they need.
    Check,
    /// Each listed page's response, with its title and fingerprint.
    List,
    /// Which pages belong in the sitemap. It makes its own plan.
    Rewrite,
}

impl<'a> Job<'a> {
    pub fn new(settings: &'a Settings, now: i64) -> Self {
        Self { purpose: Purpose::Check, settings, now, pages: None, progress: &() }
    }

    pub fn interruption(&self) -> Option<Error> {
        self.progress
            .is_interrupted()
            .then(|| Error::new("interrupted before every page was looked at"))
    }

    pub fn previous(&self) -> Option<&Arc<PreviousRelease>> {
        self.pages.as_ref()?.previous.as_ref()
    }

    pub fn reader(&self) -> Reader {
        Reader {
            engines: self.settings.policy.engines.clone(),
            now: self.now,
            parts: PageNeeds {
                links: self.purpose == Purpose::Check
                    || self.pages.as_ref().is_some_and(|pages| pages.crawls),
                // A list holds each page's fingerprint, and `--previous` compares it.
                content: (self.purpose == Purpose::List || self.previous().is_some()).then(|| {
                    ContentSettings {
                        ignored: self.settings.ignored_content.clone(),
                        needs_first_method: self
                            .pages
                            .as_ref()
                            .is_some_and(PageOptions::may_meet_first_method),
                    }
                }),
            },
            needs_own_dates: self.needs(Evidence::OwnDates),
            is_for_table: self.purpose == Purpose::List,
        }
    }

    /// Whether some rule reads this evidence, which is otherwise not worth gathering.
    pub(super) fn needs(&self, evidence: Evidence) -> bool {
        match self.purpose {
            Purpose::Check => rules::all()
                .any(|(_, rule)| rule.needs.contains(&evidence) && self.settings.ever_runs(rule)),
            // A list says whether each page is indexable, which a soft 404 is not.
            Purpose::List => evidence == Evidence::CatchAll,
            Purpose::Rewrite => false,
        }
    }
}

/// Which pages to look at, and where.
#[derive(Clone, Default)]
pub struct PageOptions {
    /// Where they are, when that is not where the sitemaps are.
    pub from: Option<Input>,
    pub sample: Option<usize>,
    /// Chooses among the samples of that size.
    pub seed: u64,
    /// Whether links are followed to their end, rather than for one step.
    pub crawls: bool,
    /// The most unlisted URLs to request, if the user set a limit.
    pub most_unlisted: Option<usize>,
    /// The patterns of `--skip`, which add to those of the config.
    pub skipped: Vec<String>,
    pub previous: Option<Arc<PreviousRelease>>,
    /// Whether they will be compared with a saved list that is not read yet.
    pub is_for_unread_list: bool,
}

impl PageOptions {
    /// The patterns of the config's `skip` and of `--skip`, together.
    pub fn skip_patterns(&self, settings: &Settings) -> SkipPatterns {
        SkipPatterns::new(&[&settings.skipped[..], &self.skipped].concat())
    }

    fn may_meet_first_method(&self) -> bool {
        self.is_for_unread_list
            || self.previous.as_ref().is_some_and(|previous| previous.has_first_method)
    }

    /// The origins, besides the site's own, from which media and alternates may be requested.
    pub(super) fn further_origins<'a>(&'a self, site: &'a FoundSite) -> &'a [Address] {
        self.from.as_ref().map_or(&site.further_origins, |from| &from.further_origins)
    }

    pub fn mount_for(&self, site: &FoundSite) -> Mount {
        let elsewhere = |from: &Input| Mount {
            place: from.place.clone(),
            root: from.root.clone().into_folder(),
            address: site.mount.address.clone(),
        };
        self.from.as_ref().map_or_else(|| site.mount.clone(), elsewhere)
    }
}
