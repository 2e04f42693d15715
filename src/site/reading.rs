//! A site that was read once, and can be read again a file at a time.

use super::coverage::CoverageLog;
use super::crawl::{Crawled, Visit, crawl};
use super::layout::Site;
use super::pages::Surveyor;
use super::{Input, Job, plan};
use crate::Error;
use crate::lint::Digest;
use crate::model::{Fact, File, FileFormat, Survey};
use crate::parse;

pub struct SiteRead {
    pub site: Site,
    pub crawled: Crawled,
    pub digests: Vec<Digest>,
}

impl SiteRead {
    /// Shows each file to `visit` while its digest is made.
    pub fn new(
        site: Site,
        job: &Job,
        coverage: &mut CoverageLog,
        mut visit: impl FnMut(&File) + Send,
    ) -> Self {
        let mut digests = Vec::new();
        let crawled =
            crawl(&site, job, coverage, &mut |&Visit { file, found, is_twin, .. }| {
                if !is_twin {
                    digests.push(
                        rayon::join(|| visit(file), || Digest::of(file, found.is_by_name())).1,
                    );
                }
            });
        Self { site, crawled, digests }
    }

    pub fn surveyor<'a>(&self, job: &'a Job, coverage: &mut CoverageLog) -> Option<Surveyor<'a>> {
        Surveyor::new(&self.site, job.pages.as_ref()?, job, &self.digests)
            .map_err(|error| coverage.errors.push(error))
            .ok()
    }

    /// Reads the chosen files again.
    pub fn revisit(
        &mut self,
        mut is_chosen: impl FnMut(&Digest, &[Fact]) -> bool,
        coverage: &mut CoverageLog,
        mut visit: impl FnMut(&File, &mut Vec<Fact>, &mut CoverageLog),
    ) {
        let files = self.crawled.files.iter().zip(&mut self.crawled.facts).zip(&self.digests);
        for (((context, stored), facts), digest) in
            files.filter(|((_, facts), digest)| is_chosen(digest, facts))
        {
            match stored.load(&*self.site.mount.place) {
                Ok(contents) => {
                    let parse = if digest.format == FileFormat::Robots {
                        parse::robots::document
                    } else {
                        parse::sitemap
                    };
                    visit(&File::new(&parse(&contents), context), facts, coverage);
                }
                Err(cause) => coverage.errors.push(Error::cannot("read", &context.path, cause)),
            }
        }
    }
}

/// Shows the visitor each sitemap, with what its pages answered.
pub fn walk_pages(
    inputs: &[Input],
    job: &Job,
    mut visit: impl FnMut(&File, &Survey),
) -> CoverageLog {
    let (mut coverage, mut looked_at) = (CoverageLog::default(), 0);
    let lists_pages = |digest: &Digest, _: &[Fact]| digest.format.lists_pages();
    for input in inputs {
        for site in plan::sites(input, job.settings, &mut coverage) {
            let mut read = SiteRead::new(site, job, &mut coverage, |_| {});
            let Some(mut surveyor) = read.surveyor(job, &mut coverage) else { continue };
            read.revisit(lists_pages, &mut coverage, |file, _, coverage| {
                drop(surveyor.observe_pages(file, coverage))
            });
            surveyor.catch_all();
            job.progress.finish();
            looked_at += surveyor.looked_at;
            read.revisit(lists_pages, &mut coverage, |file, _, _| visit(file, surveyor.survey()));
        }
    }
    coverage
        .errors
        .extend(job.interruption().or(coverage.no_page_seen().filter(|_| looked_at == 0)));
    coverage
}
