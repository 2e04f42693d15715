//! What the later stages need of a file once its tree is gone, and its second reading.

use itertools::Itertools;
use rayon::prelude::*;

use super::coverage::CoverageLog;
use super::discover::Site;
use super::job::Job;
use super::load::{Sitemap, load, wave_bytes};
use super::stored::Stored;
use super::survey::Wanted;
use crate::Error;
use crate::lint::Digest;
use crate::model::{Context, File, FileFormat};
use crate::parse::list::Clues;
use crate::parse::{Contents, Parsed};

pub struct Analysis {
    file: KeptFile,
    wanted: Wanted,
}

pub struct KeptFile {
    pub context: Context,
    pub digest: Digest,
    stored: Stored,
}

/// The analyses of a site's files, in the order of their numbers.
#[derive(Default)]
pub struct SiteAnalysis {
    pub files: Vec<KeptFile>,
    pub wanted: Wanted,
}

/// Loads the sites for a survey alone, with no rule run on their files.
pub fn analyse(sites: &[Site], job: &Job) -> (Vec<SiteAnalysis>, CoverageLog) {
    let mut analyses = sites.iter().map(|_| SiteAnalysis::default()).collect_vec();
    let mut waves = load(sites, job);
    for sitemap in waves.by_ref().flatten().filter(|sitemap| !sitemap.is_copy) {
        let analysis = Analysis::of(&sitemap, &sitemap.file(), &sites[sitemap.site], job);
        analyses[sitemap.site].push(analysis);
    }
    let mut coverage = CoverageLog::default();
    waves.finish().into_iter().for_each(|loaded| coverage.append(loaded.coverage));
    (analyses, coverage)
}

impl Analysis {
    /// It does no I/O, so any number can run at once.
    pub fn of(sitemap: &Sitemap, file: &File, site: &Site, job: &Job) -> Self {
        let kept = KeptFile {
            context: sitemap.context.clone(),
            digest: Digest::of(file, sitemap.found_by.is_by_name()),
            stored: Stored::of(sitemap),
        };
        Self { file: kept, wanted: Wanted::of(file, site, job) }
    }

    pub fn digest(&self) -> &Digest {
        &self.file.digest
    }
}

impl KeptFile {
    pub fn contents(&self) -> Result<Contents, Error> {
        self.stored.load().map_err(|cause| Error::cannot("read", &self.context.path, cause))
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
        self.wanted.append(analysis.wanted);
    }

    /// Parses the files with these numbers again, a wave at a time.
    pub fn read_again(
        &self,
        numbers: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = Vec<(usize, Result<Parsed, Error>)>> {
        let size = |number: usize| self.files[number].digest.bytes;
        numbers.into_iter().peekable().batching(move |numbers| {
            let mut wave = vec![numbers.next()?];
            let mut bytes = size(wave[0]);
            while let Some(number) = numbers.next_if(|&next| bytes + size(next) < wave_bytes()) {
                bytes += size(number);
                wave.push(number);
            }
            let parse = |&number: &usize| (number, self.files[number].parse());
            Some(wave.par_iter().map(parse).collect())
        })
    }
}
