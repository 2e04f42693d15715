//! Checks whole sites in two passes: each file by itself, then each again for what the others showed.

use super::coverage::CoverageLog;
use super::layout::Site;
use super::pages::{Surveyor, base_path};
use super::place::PlaceKind;
use super::reading::SiteRead;
use super::{Input, Job, expect, plan};
use crate::Error;
use crate::config::{Baseline, Settings};
use crate::diagnostic::{Gap, Report};
use crate::lint::{self, Detail, Digest, Ledger, Reported};
use crate::model::{Fact, FileFormat};
use crate::rules::{self, Evidence, Rule};
use crate::source::{Source, Span};

pub struct Checked {
    pub report: Report,
    /// Why a run with no finding would still not have passed: there was nothing to go on.
    pub in_vain: Vec<Error>,
    /// The signs of a failed build or deploy.
    pub damage: Vec<Error>,
}

impl Checked {
    pub fn merged(mut self, mut other: Self) -> Self {
        self.report.absorb(other.report);
        self.in_vain.append(&mut other.in_vain);
        self.damage.append(&mut other.damage);
        self
    }
}

/// Uses up the baseline's entries as it meets their findings.
pub fn check(
    inputs: &[Input],
    job: &Job,
    detail: Detail,
    baseline: Option<&mut Baseline>,
) -> Checked {
    let (mut ledger, mut coverage) =
        (Ledger::new(job.settings, detail, baseline), CoverageLog::default());
    let (mut sites, mut in_vain) = (Vec::new(), Vec::new());
    for input in inputs {
        let (files, gaps) = (ledger.report.files.len(), coverage.not_checked.len());
        for site in plan::sites(input, job.settings, &mut coverage) {
            sites.push((
                first_pass(site, job, &mut ledger, &mut coverage),
                std::mem::take(&mut ledger.site_wide),
            ));
        }
        let gave_urls = ledger.report.files[files..].iter().any(|file| file.urls > 0);
        if input.files.is_empty()
            && !gave_urls
            && let Some(gap) =
                coverage.not_checked[gaps..].iter().find(|item| item.gap.hides_urls())
        {
            in_vain.push(Error::new(format!(
                "not one page URL could be read from {}\n  {}: {}",
                input.place.name(&input.root),
                gap.target,
                gap.reason
            )));
        }
    }
    add_expectations(&mut sites, job.settings, &mut coverage);
    for (read, site_wide) in sites {
        ledger.site_wide = site_wide;
        second_pass(read, job, &mut ledger, &mut coverage);
    }

    let mut report = ledger.report;
    in_vain.extend(coverage.no_page_seen().filter(|_| report.summary.pages == 0));
    coverage.errors.extend(job.interruption());
    let damage = coverage.objections(|gap| gap == Gap::Damaged);
    (report.summary.not_checked, report.summary.assumptions, report.errors) =
        (coverage.not_checked, coverage.assumptions, coverage.errors);
    let is_off =
        |rule: &&Rule| Settings::default().ever_runs(rule) && !job.settings.ever_runs(rule);
    report.run_info.rules_off =
        rules::all().map(|(_, rule)| rule).filter(is_off).map(|rule| rule.name).collect();
    (report.run_info.now, report.run_info.is_sampled) =
        (job.now, job.pages.as_ref().is_some_and(|pages| pages.sample.is_some()));
    report.close();
    Checked { report, in_vain, damage }
}

fn first_pass(site: Site, job: &Job, ledger: &mut Ledger, coverage: &mut CoverageLog) -> SiteRead {
    // A folder's pages cost nothing to look for, and a server's only when `--pages` asks.
    let pages = job
        .pages
        .as_ref()
        .map(|pages| pages.mount_for(&site))
        .or_else(|| (site.mount.place.kind() == PlaceKind::Folder).then(|| site.mount.clone()));
    let pages = pages.filter(|_| job.needs(Evidence::BasePath));
    let mut read = SiteRead::new(site, job, coverage, |file| {
        let file_settings = job.settings.for_file(&file.context.path);
        if let Some(mistake) = pages.as_ref().and_then(|pages| base_path::mistake(file, pages)) {
            ledger.record(file, lint::explain(file, &[mistake], None, &file_settings));
        }
        ledger.record(file, lint::check(file, &file_settings));
        ledger.count(file);
    });
    let inferred = read.site.mount.address.as_ref().filter(|_| !read.site.is_address_given);
    ledger.report.summary.inferred_addresses.extend(inferred.map(ToString::to_string));
    lint::relate(
        &read.digests,
        &read.crawled.mentions,
        job.needs(Evidence::UnlistedAlternates),
        &mut read.crawled.facts,
    );
    read
}

/// `[expect]` speaks of the whole run, so its findings sit in the run's first sitemap.
fn add_expectations(
    sites: &mut [(SiteRead, Vec<Reported>)],
    settings: &Settings,
    coverage: &mut CoverageLog,
) {
    let listed = sites.iter().flat_map(|(read, _)| &read.digests).flat_map(|digest| &digest.pages);
    let unmet = expect::unmet(listed.map(|page| page.key), settings, coverage);
    let files =
        sites.iter_mut().flat_map(|(read, _)| read.crawled.facts.iter_mut().zip(&read.digests));
    if let Some((first, _)) = files.min_by_key(|(_, digest)| digest.format == FileFormat::Robots) {
        first.extend(unmet.into_iter().map(|kind| kind.at(Span::FILE)));
    }
}

fn second_pass(mut read: SiteRead, job: &Job, ledger: &mut Ledger, coverage: &mut CoverageLog) {
    let mut surveyor = read.surveyor(job, coverage);
    if let Some(surveyor) = &mut surveyor {
        observe(&mut read, surveyor, job, coverage);
        ledger.report.summary.pages += surveyor.looked_at;
        ledger
            .report
            .summary
            .inferred_addresses
            .extend(surveyor.inferred.as_ref().map(ToString::to_string));
    }
    let survey = surveyor.as_ref().map(Surveyor::survey);
    let has_news = |digest: &Digest, facts: &[Fact]| {
        !facts.is_empty() || (survey.is_some() && !digest.pages.is_empty())
    };
    read.revisit(has_news, coverage, |file, facts, _| {
        ledger.record(
            file,
            lint::explain(file, facts, survey, &job.settings.for_file(&file.context.path)),
        )
    });

    for (context, stored) in &read.crawled.files {
        if ledger.has_related_in(&context.path)
            && let Ok(contents) = stored.load(&*read.site.mount.place)
        {
            ledger.place_related(&context.path, &Source::decode(&contents.bytes));
        }
    }
    for file in surveyor
        .iter()
        .flat_map(|surveyor| &surveyor.deployments)
        .flat_map(|deployment| &deployment.files)
    {
        ledger.place_related(&file.name, &Source::decode(&file.bytes));
    }
}

fn observe(read: &mut SiteRead, surveyor: &mut Surveyor, job: &Job, coverage: &mut CoverageLog) {
    read.revisit(
        |digest, _| !matches!(digest.format, FileFormat::Robots | FileFormat::Unknown),
        coverage,
        |file, facts, coverage| {
            let pages = surveyor.observe_pages(file, coverage);
            surveyor.observe_extras(file, &pages, coverage);
            facts.extend(surveyor.stylesheet(file, coverage));
        },
    );
    let saw_every_url =
        read.site.is_whole && coverage.count(|gap| gap.hides_urls() || gap == Gap::Excluded) == 0;
    let wants_unlisted =
        saw_every_url && job.needs(Evidence::UnlistedPages) && !job.progress.is_interrupted();
    let mut is_first = true;
    read.revisit(
        |digest, _| !digest.pages.is_empty() && std::mem::take(&mut is_first),
        coverage,
        |file, facts, _| facts.extend(surveyor.about_the_site(file, wants_unlisted)),
    );
    job.progress.finish();
}
