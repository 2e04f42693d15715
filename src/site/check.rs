//! Checks whole sites in two passes: each file by itself, then each again for what the others showed.

use super::crawl::{Crawled, Visit, crawl};
use super::layout::Site;
use super::pages::Surveyor;
use super::trail::Trail;
use super::{Input, Job, expect, plan};
use crate::Error;
use crate::config::{Baseline, Settings};
use crate::diagnostic::{Gap, Report};
use crate::lint::{self, Detail, Digest, Ledger, Reported};
use crate::model::{Fact, File, Format};
use crate::parse;
use crate::rules::Evidence;
use crate::source::{Source, Span};

pub struct Checked {
    pub report: Report,
    /// Why a run with no finding would still not have passed: there was nothing to go on.
    pub in_vain: Vec<Error>,
    /// The signs of a failed build or deploy.
    pub damage: Vec<Error>,
}

/// A site after the first pass.
struct Read {
    site: Site,
    crawled: Crawled,
    digests: Vec<Digest>,
    sweeping: Vec<Reported>,
}

/// Uses up the baseline's entries as it meets their findings.
pub fn check(
    inputs: &[Input],
    job: &Job,
    detail: Detail,
    baseline: Option<&mut Baseline>,
) -> Checked {
    let (mut ledger, mut trail) = (Ledger::new(job.settings, detail, baseline), Trail::default());
    let (mut sites, mut in_vain) = (Vec::new(), Vec::new());
    for input in inputs {
        let (files, gaps) = (ledger.report.files.len(), trail.not_checked.len());
        for site in plan::sites(input, job.settings, &mut trail) {
            sites.push(first_pass(site, job, &mut ledger, &mut trail));
        }
        let gave_urls = ledger.report.files[files..].iter().any(|(_, urls)| *urls > 0);
        if input.files.is_empty()
            && !gave_urls
            && let Some(gap) = trail.not_checked[gaps..].iter().find(|item| item.gap.hides_urls())
        {
            in_vain.push(Error::new(format!(
                "not one page URL could be read from {}\n  {}: {}",
                input.place.name(&input.root),
                gap.target,
                gap.reason
            )));
        }
    }
    add_expectations(&mut sites, job.settings, &mut trail);
    for site in sites {
        second_pass(site, job, &mut ledger, &mut trail);
    }
    let mut report = ledger.report;
    if report.summary.pages == 0
        && let Some(gap) = trail.not_checked.iter().find(|item| item.gap == Gap::Page)
    {
        in_vain.push(Error::new(format!(
            "not one listed page could be looked at\n  {}: {}",
            gap.target, gap.reason
        )));
    }
    trail.errors.extend(
        job.progress
            .is_interrupted()
            .then(|| Error::new("interrupted before every page was looked at")),
    );
    let damage = trail.objections(|gap| gap == Gap::Damaged);
    (report.summary.not_checked, report.errors) = (trail.not_checked, trail.errors);
    report.close();
    Checked { report, in_vain, damage }
}

fn first_pass(site: Site, job: &Job, ledger: &mut Ledger, trail: &mut Trail) -> Read {
    let mut digests = Vec::new();
    let crawled = crawl(&site, job, trail, &mut |&Visit { file, found, is_twin, .. }| {
        let record = || {
            ledger.record(file, lint::check(file, &job.settings.judge(&file.context.path)));
            ledger.count(file);
        };
        if !is_twin {
            digests.push(rayon::join(record, || Digest::of(file, found.is_by_name())).1);
        }
    });
    let inferred = site.mount.address.as_ref().filter(|_| !site.is_address_given);
    ledger.report.summary.inferred_addresses.extend(inferred.map(ToString::to_string));
    let mut read = Read { site, crawled, digests, sweeping: std::mem::take(&mut ledger.sweeping) };
    let wants_unlisted = read.needs(Evidence::UnlistedAlternates, job.settings);
    lint::relate(&read.digests, &read.crawled.mentions, wants_unlisted, &mut read.crawled.facts);
    read
}

/// `[expect]` speaks of the whole run, so its findings sit in the run's first sitemap.
fn add_expectations(sites: &mut [Read], settings: &Settings, trail: &mut Trail) {
    let listed = sites.iter().flat_map(|read| &read.digests).flat_map(|digest| &digest.pages);
    let unmet = expect::unmet(listed.map(|page| page.key), settings, trail);
    let files = sites.iter_mut().flat_map(|read| read.crawled.facts.iter_mut().zip(&read.digests));
    if let Some((first, _)) = files.min_by_key(|(_, digest)| digest.format == Format::Robots) {
        first.extend(unmet.into_iter().map(|kind| kind.at(Span::FILE)));
    }
}

fn second_pass(mut read: Read, job: &Job, ledger: &mut Ledger, trail: &mut Trail) {
    ledger.sweeping = std::mem::take(&mut read.sweeping);
    let surveyor =
        job.pages.as_ref().map(|pages| Surveyor::new(&read.site, pages, job, &read.digests));
    let mut surveyor =
        surveyor.and_then(|made| made.map_err(|error| trail.errors.push(error)).ok());
    let mut wants_unlisted = read.site.is_whole
        && trail.count(|gap| gap.hides_urls() || gap == Gap::Excluded) == 0
        && !job.progress.is_interrupted()
        && read.needs(Evidence::UnlistedPages, job.settings);
    if let Some(surveyor) = &mut surveyor {
        read.revisit(
            |digest, _| digest.format.lists_pages(),
            trail,
            |file, facts, trail| {
                surveyor.observe(file, trail, &mut ledger.report.summary);
                if std::mem::take(&mut wants_unlisted) {
                    facts.extend(surveyor.unlisted(file));
                }
            },
        );
        job.progress.finish();
    }
    let survey = surveyor.as_ref().map(Surveyor::survey);
    let has_news = |digest: &Digest, facts: &[Fact]| {
        !facts.is_empty() || (survey.is_some() && !digest.pages.is_empty())
    };
    read.revisit(has_news, trail, |file, facts, _| {
        ledger.record(
            file,
            lint::explain(file, facts, survey, &job.settings.judge(&file.context.path)),
        )
    });
    for (context, stored) in &read.crawled.files {
        if ledger.has_related_in(&context.path)
            && let Ok(contents) = stored.load(&*read.site.mount.place)
        {
            ledger.place_related(&context.path, &Source::decode(&contents.bytes));
        }
    }
}

impl Read {
    fn needs(&self, evidence: Evidence, settings: &Settings) -> bool {
        self.digests.iter().any(|digest| lint::needs(evidence, &settings.judge(&digest.path)))
    }

    /// Reads the chosen files again, one at a time.
    fn revisit(
        &mut self,
        is_chosen: impl Fn(&Digest, &[Fact]) -> bool,
        trail: &mut Trail,
        mut visit: impl FnMut(&File, &mut Vec<Fact>, &mut Trail),
    ) {
        let files = self.crawled.files.iter().zip(&mut self.crawled.facts).zip(&self.digests);
        for (((context, stored), facts), digest) in
            files.filter(|((_, facts), digest)| is_chosen(digest, facts))
        {
            match stored.load(&*self.site.mount.place) {
                Ok(contents) => {
                    let parse = if digest.format == Format::Robots {
                        parse::robots::document
                    } else {
                        parse::sitemap
                    };
                    visit(&File::new(&parse(&contents), context), facts, trail);
                }
                Err(cause) => trail.errors.push(Error::cannot("read", &context.path, cause)),
            }
        }
    }
}
