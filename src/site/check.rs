//! Checks whole sites in two passes: each file by itself, then each again for what the others showed.

use super::crawl::{Crawled, Visit, crawl};
use super::layout::Site;
use super::pages::Surveyor;
use super::trail::Trail;
use super::{Input, Job, plan};
use crate::Error;
use crate::config::{Baseline, Settings};
use crate::diagnostic::Report;
use crate::lint::{self, Detail, Digest, Ledger};
use crate::model::{Fact, FactKind, File, Format};
use crate::parse;
use crate::rules::Evidence;
use crate::source::{Source, Span};

pub struct Checked {
    pub report: Report,
    pub errors: Vec<Error>,
    /// Whether every sitemap was read.
    pub is_complete: bool,
}

/// A site after the first pass.
struct Read {
    site: Site,
    crawled: Crawled,
    digests: Vec<Digest>,
}

/// Uses up the baseline's entries as it meets their findings.
pub fn check(
    inputs: &[Input],
    job: &Job,
    detail: Detail,
    baseline: Option<&mut Baseline>,
) -> Checked {
    let (mut ledger, mut trail) = (Ledger::new(job.settings, detail, baseline), Trail::default());
    let mut sites = Vec::new();
    for input in inputs {
        for site in plan::sites(input, job.settings, &mut trail) {
            sites.push(first_pass(site, job, &mut ledger, &mut trail));
        }
    }
    add_expectations(&mut sites, job.settings, &mut trail);
    for site in sites {
        second_pass(site, job, &mut ledger, &mut trail);
    }
    let mut report = ledger.report;
    report.summary.not_checked = trail.not_checked;
    report.close();
    Checked {
        report,
        is_complete: !trail.is_incomplete && trail.errors.is_empty(),
        errors: trail.errors,
    }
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
    let mut read = Read { site, crawled, digests };
    let wants_unlisted = read.needs(Evidence::UnlistedAlternates, job.settings);
    lint::relate(&read.digests, &read.crawled.mentions, wants_unlisted, &mut read.crawled.facts);
    read
}

/// `[expect]` speaks of the whole run, so its findings sit in the run's first sitemap.
fn add_expectations(sites: &mut [Read], settings: &Settings, trail: &mut Trail) {
    if settings.min_urls == 0 && settings.required_urls.is_empty() {
        return;
    }
    let pages = || sites.iter().flat_map(|read| &read.digests).flat_map(|digest| &digest.pages);
    let mut unmet: foldhash::HashMap<_, _> =
        settings.required_urls.iter().map(|url| (url.key(), url)).collect();
    pages().for_each(|page| _ = unmet.remove(&page.key));
    let missing = settings.required_urls.iter().filter(|url| unmet.remove(&url.key()).is_some());
    let mut facts: Vec<_> =
        missing.map(|url| FactKind::RequiredUrlMissing(url.to_string())).collect();
    let (listed, expected) = (pages().count(), settings.min_urls);
    facts.extend((listed < expected).then_some(FactKind::TooFewUrls { listed, expected }));
    if trail.is_incomplete && !facts.is_empty() {
        return trail.skip(
            "[expect]",
            "`min-urls` and `require` cannot be judged while a sitemap is unread",
        );
    }
    let mut files =
        sites.iter_mut().flat_map(|read| read.crawled.facts.iter_mut().zip(&read.digests));
    if let Some((first, _)) = files.find(|(_, digest)| digest.format != Format::Robots) {
        first.extend(facts.into_iter().map(|kind| kind.at(Span::FILE)));
    }
}

fn second_pass(mut read: Read, job: &Job, ledger: &mut Ledger, trail: &mut Trail) {
    let surveyor =
        job.pages.as_ref().map(|pages| Surveyor::new(&read.site, pages, job, &read.digests));
    let mut surveyor =
        surveyor.and_then(|made| made.map_err(|error| trail.errors.push(error)).ok());
    let mut wants_unlisted = read.site.is_whole
        && !trail.is_incomplete
        && read.needs(Evidence::UnlistedPages, job.settings);
    if let Some(surveyor) = &mut surveyor {
        read.revisit(
            |digest, _| !digest.pages.is_empty(),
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
