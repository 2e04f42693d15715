//! Checks whole sites in two passes: each file by itself, then each again for what the others showed.

use super::Input;
use super::crawl::{Crawled, Trail, Visit, crawl};
use super::pages::Prober;
use super::plan::{self, Site};
use crate::config::{Baseline, Settings};
use crate::diagnostic::Report;
use crate::engine::{self, Digest, Ledger};
use crate::model::{FactKind, File, Format};
use crate::parse;
use crate::source::{Source, Span};
use crate::{Error, rules};

pub struct Checked {
    pub report: Report,
    pub errors: Vec<Error>,
    /// Whether every sitemap was read.
    pub is_complete: bool,
}

/// Uses up the baseline's entries as it meets their findings.
pub fn check(inputs: &[Input], settings: &Settings, baseline: Option<&mut Baseline>) -> Checked {
    let (mut ledger, mut trail) = (Ledger::new(settings, baseline), Trail::default());
    let mut sites = Vec::new();
    for site in plan::sites(inputs, settings, &mut trail.errors) {
        let mut digests = Vec::new();
        let mut crawled = crawl(&site, settings, &mut trail, &mut |visit: &Visit| {
            if !visit.is_twin {
                digests.push(first_pass(visit, settings, &mut ledger));
            }
        });

        engine::relate(
            &digests,
            &crawled.references,
            runs("unlisted-alternate", &digests, settings),
            &mut crawled.facts,
        );
        let inferred = site.address.as_ref().filter(|_| !site.is_address_given);
        ledger.report.summary.inferred_addresses.extend(inferred.map(ToString::to_string));
        sites.push((site, crawled, digests));
    }
    add_expectations(&mut sites, settings, &mut trail);
    for (site, crawled, digests) in sites {
        second_pass(&site, crawled, &digests, settings, &mut ledger, &mut trail);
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

fn first_pass(visit: &Visit, settings: &Settings, ledger: &mut Ledger) -> Digest {
    let file = visit.file;
    let record = || {
        ledger.record(file, engine::check(file, &settings.judge(&file.context.path)));
        ledger.count(file);
    };
    rayon::join(record, || Digest::of(file, visit.is_found_by_name)).1
}

/// Whether it is worth gathering the facts that only this rule reads.
fn runs(rule: &str, digests: &[Digest], settings: &Settings) -> bool {
    rules::named(rule)
        .is_some_and(|rule| digests.iter().any(|digest| settings.judge(&digest.path).runs(rule)))
}

/// `[expect]` speaks of the whole run, so its findings sit in the run's first sitemap.
fn add_expectations(
    sites: &mut [(Site, Crawled, Vec<Digest>)],
    settings: &Settings,
    trail: &mut Trail,
) {
    if settings.min_urls == 0 && settings.required_urls.is_empty() {
        return;
    }
    let pages = || sites.iter().flat_map(|(.., digests)| digests).flat_map(|digest| &digest.pages);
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
        sites.iter_mut().flat_map(|(_, crawled, digests)| crawled.facts.iter_mut().zip(&*digests));
    if let Some((first, _)) = files.find(|(_, digest)| digest.format != Format::Robots) {
        first.extend(facts.into_iter().map(|kind| kind.at(Span::FILE)));
    }
}

fn second_pass(
    site: &Site,
    crawled: Crawled,
    digests: &[Digest],
    settings: &Settings,
    ledger: &mut Ledger,
    trail: &mut Trail,
) {
    let wants_unlisted = runs("unlisted-page", digests, settings) && !trail.is_incomplete;
    let prober = settings
        .pages
        .as_ref()
        .map(|pages| Prober::new(site, pages, settings, digests, wants_unlisted));
    let mut prober = prober.transpose().unwrap_or_else(|error| {
        trail.errors.push(error);
        None
    });
    for (((context, stored), mut facts), digest) in
        crawled.files.iter().zip(crawled.facts).zip(digests)
    {
        if facts.is_empty() && (prober.is_none() || digest.pages.is_empty()) {
            continue;
        }
        let Ok(contents) = stored
            .load()
            .map_err(|cause| trail.errors.push(Error::cannot("read", &context.path, cause)))
        else {
            continue;
        };
        let document = if digest.format == Format::Robots {
            parse::robots::document(&contents)
        } else {
            parse::sitemap(&contents)
        };
        let file = File::new(&document, context);
        if let Some(prober) = prober.as_mut().filter(|_| !digest.pages.is_empty()) {
            facts.extend(prober.probe(&file, trail, &mut ledger.report.summary));
        }
        ledger.record(&file, engine::explain(&file, &facts, &settings.judge(&context.path)));
    }
    for (context, stored) in &crawled.files {
        if ledger.has_related_in(&context.path)
            && let Ok(contents) = stored.load()
        {
            ledger.place_related(&context.path, &Source::decode(&contents.bytes));
        }
    }
}
