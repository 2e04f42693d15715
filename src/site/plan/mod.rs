//! From what a site's sitemaps list and the rules need, to the plan for its survey.

mod choose;
mod scope;

use foldhash::HashSet;
use itertools::Itertools;
use rayon::prelude::*;

use super::analysis::{KeptFile, SiteAnalysis};
use super::discover::FoundSite;
use super::job::{Job, PageOptions};
use super::needed::EXTRAS;
use crate::fetch::{PlaceKind, names};
use crate::pages::ListedPages;
use crate::pages::{OptionalPages, path_and_query_of};
use crate::rules::Evidence;
use crate::survey::{Follow, Location, OtherUrl, Plan, Surveyor};
use crate::value::url::Address;
pub use choose::{Chosen, choose};

pub struct Planner<'a> {
    pub site: &'a FoundSite,
    pub analysis: &'a SiteAnalysis,
    pub job: &'a Job<'a>,
    pub pages: &'a PageOptions,
}

/// The pages that a folder holds.
#[derive(Default)]
pub struct BuiltPages {
    pub listed: usize,
    /// The files that no sitemap lists, and that may belong in one.
    pub unlisted: Vec<Address>,
    /// The other files that no sitemap lists.
    pub optional: Vec<Address>,
}

impl<'a> Planner<'a> {
    pub fn needs_links(&self) -> bool {
        self.pages.crawls || (self.job.needs(Evidence::Links) && self.pages.sample.is_none())
    }

    /// Whether the sitemaps that were read are meant to list the whole site, and were read whole.
    pub fn knows_every_url(&self, surveyor: &Surveyor) -> bool {
        self.analysis.has_all_sitemaps
            && (self.needs_links() || self.site.needs_all_sitemaps)
            && scope::is_all_of_the_site(self.site, self.analysis, surveyor.named_sitemaps())
    }

    pub fn listed_pages(&self) -> ListedPages {
        let files = &self.analysis.files;
        let listings = files.iter().flat_map(|file| &file.digest.pages);
        let mut listed = ListedPages::new(listings.map(|page| page.key));
        for entry in files.iter().flat_map(|file| &file.needed.entries) {
            listed.add_aliases(entry.url(&self.analysis.urls), entry.page.as_ref().ok().copied());
        }
        listed.close();
        listed
    }

    /// `None` unless the pages are in a folder, and some rule looks for unlisted ones.
    pub fn built_pages(&self, location: &Location, plan: &Plan) -> Option<BuiltPages> {
        let Location { files, address, .. } = location;
        if !self.site.needs_all_sitemaps || !self.job.needs(Evidence::UnlistedPages) {
            return None;
        }
        let inventory = files.place.files(&files.root, &names::is_page)?;
        let is_in_copy = |path: &str| self.site.copies.iter().any(|copy| path.starts_with(copy));
        let built = inventory.files.par_iter().filter(|path| !is_in_copy(path));
        let (listed, others): (Vec<_>, Vec<_>) =
            built.partition(|path| plan.listed.has_alias_of(&format!("{}{path}", address.path())));
        let (optional, unlisted) = others
            .iter()
            .map(|path| address.descend(path))
            .filter(|file| {
                !file
                    .static_spellings()
                    .iter()
                    .any(|url| plan.skipped.matches(&url.normal_path_and_query()))
            })
            .partition(|url| plan.optional_pages.need_not_be_listed(url.path(), None));
        Some(BuiltPages { listed: listed.len(), unlisted, optional })
    }

    fn optional_pages(&self, address: &Address) -> OptionalPages {
        let entries = self.analysis.files.iter().flat_map(|file| &file.needed.entries);
        let paths = entries.map(|entry| path_and_query_of(entry.url(&self.analysis.urls)));
        OptionalPages::new(address.normal_path_and_query(), paths)
    }

    pub fn plan(
        &self,
        listed: ListedPages,
        chosen: &[Chosen],
        location: &Location,
        knows_every_url: bool,
    ) -> Plan<'a> {
        let entries = chosen.iter().flat_map(|of_file| &of_file.entries);
        let mut others = self.media_and_alternates(chosen, &listed, location);
        others.extend(self.urls_about_files(location).map(|url| OtherUrl::status_of(&url)));
        Plan {
            listed,
            optional_pages: self.optional_pages(&location.address),
            pages: entries.map(|&(key, _)| (key, self.analysis.urls.text(key))).collect(),
            finds_catch_all: self.job.needs(Evidence::CatchAll),
            follows_canonicals: self.job.needs(Evidence::PageLinks),
            links: match self.needs_links() {
                true if self.pages.crawls => Follow::ToTheEnd,
                true if knows_every_url => Follow::OneStep,
                _ => Follow::None,
            },
            keeps_all_links: true,
            most_unlisted: self.pages.most_unlisted,
            skipped: self.pages.skip_patterns(self.job.settings),
            has_delay: self.job.settings.delay.is_some(),
            others,
            built_files: Vec::new(),
        }
    }

    /// The media and alternates of the chosen pages, except listed pages outside the sample.
    fn media_and_alternates(
        &self,
        chosen: &[Chosen],
        listed: &ListedPages,
        location: &Location,
    ) -> Vec<OtherUrl<'a>> {
        let entries = || chosen.iter().flat_map(|of_file| &of_file.entries);
        let sample: Option<HashSet<_>> =
            self.pages.sample.map(|_| entries().map(|&(key, _)| key).collect());
        let is_left_alone = |key| {
            listed.contains(key) && sample.as_ref().is_some_and(|sample| !sample.contains(&key))
        };
        let mut others = Vec::new();
        for (kind, need) in EXTRAS {
            let extras = entries().flat_map(|(_, entry)| &entry.extras);
            let keys = extras.filter(|(_, own)| *own == kind).map(|&(key, _)| key);
            for key in keys.unique().filter(|&key| !is_left_alone(key)) {
                let is_allowed = |url: Address| location.has_origin_of(&url);
                if listed.contains(key) || self.analysis.urls.address(key).is_some_and(is_allowed) {
                    others.push(OtherUrl { key, url: self.analysis.urls.text(key).into(), need });
                }
            }
        }
        others
    }

    /// The stylesheets, and on a server the URLs that would confirm a mistake in the base path.
    fn urls_about_files(&self, location: &Location) -> impl Iterator<Item = Address> {
        let is_folder = location.files.place.kind() == PlaceKind::Folder;
        let of_file = move |file: &KeptFile| {
            let suspects = file.needed.base_path.iter().filter(|_| !is_folder);
            let stylesheet = file.stylesheet(&location.address).map(|(_, url)| url);
            suspects.flat_map(|own| own.urls_to_request()).chain(stylesheet).collect_vec()
        };
        self.analysis.files.iter().flat_map(of_file).filter(|url| location.has_origin_of(url))
    }
}
