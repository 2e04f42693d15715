//! What the later stages need of a file once its tree is gone, and its second reading.

use super::PageOptions;
use super::discover::FoundBy;
use super::job::CAN_SURVEY;
use crate::model::Alternates;
use crate::survey::LoadedRobots;
use crate::value::url::UrlKey;
use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::discover::FoundSite;
use super::job::{Job, Purpose};
use super::load::LoadedSite;
use super::load::{Sitemap, load, wave_bytes};
use super::needed::{NeededByFile, NeededUrls};
use super::stored::Stored;
use crate::Error;
use crate::diagnostic::CoverageLog;
use crate::fetch::RobotsTxt;
use crate::lint::Digest;
use crate::model::{Context, File, FileFormat};
use crate::parse::list::Layout;
use crate::parse::{Contents, Parsed};
use crate::source::Span;
use crate::value::url::Address;

pub struct Analysis {
    file: KeptFile,
    urls: NeededUrls,
}

pub struct KeptFile {
    pub context: Context,
    pub digest: Digest,
    pub needed: NeededByFile,
    /// Whether it was found only by its name, while an index or robots.txt names another sitemap.
    pub may_be_leftover: bool,
    found_by: FoundBy,
    layout: Option<Layout>,
    stored: Stored,
}

/// The analyses of a site's files, in the order that they were read.
#[derive(Default)]
pub struct SiteAnalysis {
    pub files: Vec<KeptFile>,
    pub urls: NeededUrls,
    /// `None` when it was not looked for, as beside a single file.
    pub robots: Option<RobotsTxt>,
    /// Whether no sitemap was left out or went unread, so that every listed URL is known.
    pub has_all_sitemaps: bool,
    pub has_no_sitemap: bool,
    has_named_sitemap: bool,
}

/// Loads the sites for a survey alone, with no rule run on their files.
pub fn analyse(sites: &[FoundSite], job: &Job) -> Vec<(SiteAnalysis, CoverageLog)> {
    let mut analyses = sites.iter().map(|_| SiteAnalysis::default()).collect_vec();
    let mut waves = load(sites, job);
    for sitemap in waves.by_ref().flatten().filter(|sitemap| !sitemap.is_copy) {
        let analysis = Analysis::of(&sitemap, &sitemap.file(), &sites[sitemap.site], job);
        analyses[sitemap.site].push(analysis);
    }
    let close = |(mut analysis, loaded): (SiteAnalysis, LoadedSite)| {
        analysis.close(&loaded);
        (analysis, loaded.coverage)
    };
    analyses.into_iter().zip(waves.finish()).map(close).collect()
}

impl Analysis {
    /// It does no I/O, so any number can run at once.
    pub fn of(sitemap: &Sitemap, file: &File, site: &FoundSite, job: &Job) -> Self {
        let mut urls = NeededUrls::default();
        let digest = Digest::of(file, sitemap.found_by.is_by_name());
        let kept = KeptFile {
            needed: NeededByFile::of(file, site, job, &mut urls),
            context: sitemap.context.clone(),
            // A rewrite takes the URLs from a second reading, after its repairs.
            digest: if job.purpose == Purpose::Rewrite { digest.without_urls() } else { digest },
            may_be_leftover: false,
            found_by: sitemap.found_by,
            layout: sitemap.layout.clone(),
            stored: Stored::of(sitemap),
        };
        Self { file: kept, urls }
    }

    pub fn digest(&self) -> &Digest {
        &self.file.digest
    }
}

impl KeptFile {
    /// Where the file names its stylesheet, and the URL of that.
    pub fn stylesheet(&self, site: &Address) -> Option<(Span, Address)> {
        let (span, reference) = self.needed.stylesheet.as_ref()?;
        let base = self.context.location.as_ref().or(self.context.address.as_ref());
        Some((*span, base.unwrap_or(site).join(reference)?))
    }

    pub fn contents(&self) -> Result<Contents, Error> {
        self.stored.load().map_err(|cause| Error::cannot("read", self.context.path(), cause))
    }

    fn parse(&self) -> Result<Parsed, Error> {
        let contents = self.contents()?;
        Ok(match (self.digest.format, &self.layout) {
            (_, Some(layout)) if CAN_SURVEY => {
                Parsed::list(contents, layout, &super::load::list::context_of(&self.context)).0
            }
            (FileFormat::Robots, _) => Parsed::robots(contents),
            _ => Parsed::sitemap(contents),
        })
    }
}

impl SiteAnalysis {
    /// Adds a file's analysis, and gives the part of it that is kept for the file.
    pub fn push(&mut self, Analysis { mut file, urls }: Analysis) -> &KeptFile {
        let has_pages = !file.digest.pages.is_empty();
        file.may_be_leftover = has_pages && file.found_by.is_by_name() && self.has_named_sitemap;
        self.has_named_sitemap |= has_pages && file.found_by == FoundBy::Named;
        self.urls.append(urls);
        self.files.push_mut(file)
    }

    pub fn loaded_robots(&self, pages: &PageOptions) -> LoadedRobots {
        match (self.robots.clone(), &pages.from) {
            (None, _) => LoadedRobots::NotLookedFor,
            (Some(robots), None) => LoadedRobots::BesidePages(robots),
            (Some(robots), Some(_)) => LoadedRobots::ApartFromPages(robots),
        }
    }

    /// The hreflang links that the sitemaps give each page.
    pub fn alternates_by_page(&self) -> HashMap<UrlKey, &Alternates> {
        let alternates = self.files.iter().flat_map(|file| file.digest.alternates());
        alternates.map(|own| (own.page.key, own)).collect()
    }

    /// Adds what is only known once the whole site is loaded.
    pub fn close(&mut self, loaded: &LoadedSite) {
        self.robots = loaded.robots.clone();
        self.has_no_sitemap = loaded.has_no_sitemap;
        self.has_all_sitemaps = loaded.coverage.has_every_url() && !loaded.has_skipped_sitemap;
    }
}

/// Parses these files again, a wave at a time.
pub fn read_again<'a>(
    files: impl Iterator<Item = &'a KeptFile>,
) -> impl Iterator<Item = Vec<(&'a KeptFile, Result<Parsed, Error>)>> {
    files.peekable().batching(|files| {
        let mut wave = vec![files.next()?];
        let mut bytes = wave[0].digest.bytes;
        while let Some(file) = files.next_if(|next| bytes + next.digest.bytes < wave_bytes()) {
            bytes += file.digest.bytes;
            wave.push(file);
        }
        Some(wave.into_par_iter().map(|file| (file, file.parse())).collect())
    })
}
