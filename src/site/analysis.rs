//! What the later stages need of a file once its tree is gone, and its second reading.

use itertools::Itertools;
use rayon::prelude::*;

use super::discover::Site;
use super::job::Job;
use super::load::LoadedSite;
use super::load::{Sitemap, load, wave_bytes};
use super::stored::Stored;
use super::wanted::{WantedByFile, WantedUrls};
use crate::Error;
use crate::diagnostic::CoverageLog;
use crate::fetch::RobotsTxt;
use crate::lint::Digest;
use crate::model::{Context, File, FileFormat};
use crate::parse::list::Clues;
use crate::parse::{Contents, Parsed};
use crate::source::Span;
use crate::value::url::Address;

pub struct Analysis {
    file: KeptFile,
    urls: WantedUrls,
}

pub struct KeptFile {
    pub context: Context,
    pub digest: Digest,
    pub wanted: WantedByFile,
    stored: Stored,
}

/// The analyses of a site's files, in the order that they were read.
#[derive(Default)]
pub struct SiteAnalysis {
    pub files: Vec<KeptFile>,
    pub urls: WantedUrls,
    /// `None` when it was not looked for, as beside a single file.
    pub robots: Option<RobotsTxt>,
    /// Whether no sitemap was left out or went unread, so that every listed URL is known.
    pub has_all_sitemaps: bool,
}

/// Loads the sites for a survey alone, with no rule run on their files.
pub fn analyse(sites: &[Site], job: &Job) -> Vec<(SiteAnalysis, CoverageLog)> {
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
    pub fn of(sitemap: &Sitemap, file: &File, site: &Site, job: &Job) -> Self {
        let mut urls = WantedUrls::default();
        let kept = KeptFile {
            wanted: WantedByFile::of(file, site, job, &mut urls),
            context: sitemap.context.clone(),
            digest: Digest::of(file, sitemap.found_by.is_by_name()),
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
        let (span, reference) = self.wanted.stylesheet.as_ref()?;
        let base = self.context.location.as_ref().or(self.context.address.as_ref());
        Some((*span, base.unwrap_or(site).join(reference)?))
    }

    pub fn contents(&self) -> Result<Contents, Error> {
        self.stored.load().map_err(|cause| Error::cannot("read", self.context.path(), cause))
    }

    fn parse(&self) -> Result<Parsed, Error> {
        let contents = self.contents()?;
        Ok(match self.digest.format {
            FileFormat::Robots => Parsed::robots(contents),
            FileFormat::List => Parsed::list(contents, &Clues::of(&self.context)),
            _ => Parsed::sitemap(contents),
        })
    }
}

impl SiteAnalysis {
    pub fn push(&mut self, analysis: Analysis) {
        self.files.push(analysis.file);
        self.urls.append(analysis.urls);
    }

    /// Adds what is only known once the whole site is loaded.
    pub fn close(&mut self, loaded: &LoadedSite) {
        self.robots = loaded.robots.clone();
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
