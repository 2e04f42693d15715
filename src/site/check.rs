//! `check`, as a pipeline: discover, load, lint, relate, plan, survey, audit, explain.

use foldhash::HashSet;
use itertools::{Itertools, izip};
use rayon::prelude::*;

use super::analysis::{Analysis, KeptFile, SiteAnalysis, read_again};
use super::audit::{Audited, Overlap, audit};
use super::discover::{FoundSite, discover};
use super::load::{LoadedSite, Sitemap, load};
use super::result::SiteResult;
use super::surveyed::inputs_with_no_page_seen;
use super::surveyed::survey;
use super::{Input, Job, expect, hidden};
use crate::Error;
use crate::config::{Baseline, Settings};
use crate::diagnostic::SiteSummary;
use crate::diagnostic::{CoverageLog, Gap, Report};
use crate::lint::Selected;
use crate::lint::{self, Detail, ReportBuilder, Resolver, leftover};
use crate::model::{FactKind, File, FileFormat};
use crate::rules::{self, Evidence};
use crate::source::Reading;
use crate::source::{FileId, Source, Span};
use crate::survey::Surveyors;

pub struct Checked {
    pub report: Report,
    /// Why the run may not pass even with no finding: an input gave nothing to check.
    pub nothing_checked: Vec<Error>,
    /// The signs of a failed build or deploy.
    pub damage: Vec<Error>,
    /// The evidence that is incomplete for some site, so that rules which need it may miss faults.
    pub partial_evidence: Vec<Evidence>,
    pub overlap_with_previous: Overlap,
}

impl Checked {
    pub fn merged(mut self, mut other: Self) -> Self {
        self.report.absorb(other.report);
        self.nothing_checked.append(&mut other.nothing_checked);
        self.damage.append(&mut other.damage);
        self.partial_evidence.append(&mut other.partial_evidence);
        self
    }
}

/// One site after the first reading of its files.
struct ReadSite<'a> {
    site: &'a FoundSite,
    analysis: SiteAnalysis,
    loaded: LoadedSite,
    /// The files with findings that had to wait for the rest of the site.
    with_waiting_findings: HashSet<FileId>,
}

/// The last two stages, which take each file's findings in turn.
struct Output<'a> {
    resolver: Resolver<'a>,
    report: ReportBuilder<'a>,
    /// Whether a leftover sitemap's findings are folded. Not for a baseline, which needs them all.
    folds_leftovers: bool,
}

impl Output<'_> {
    fn add<'f>(&mut self, site: usize, file: &File, findings: impl Iterator<Item = Selected<'f>>) {
        let _reading = Reading::of(file.context.path());
        self.report.add(site, file, self.resolver.resolve(site, file, findings));
    }

    fn add_leftover<'f>(
        &mut self,
        site: usize,
        file: &File,
        findings: impl Iterator<Item = Selected<'f>>,
    ) {
        let _reading = Reading::of(file.context.path());
        let folded = leftover::fold(file, self.resolver.resolve(site, file, findings));
        self.report.add(site, file, folded.into_iter());
    }
}

/// Uses up the baseline's entries as it meets their findings.
pub fn check(
    inputs: &[Input],
    job: &Job,
    detail: Detail,
    baseline: Option<&mut Baseline>,
    mut surveyors: Surveyors,
) -> Checked {
    let discovery = discover(inputs, job.settings);
    let mut output = Output {
        resolver: Resolver::new(baseline, detail.keeps_yielding),
        report: ReportBuilder::new(job.settings, detail, discovery.sites.len()),
        folds_leftovers: !detail.keeps_yielding,
    };
    let mut sites = read_sites(&discovery.sites, job, &mut output);
    let mut nothing_checked = inputs_with_no_urls(inputs, &sites);
    sites.iter_mut().for_each(|read| relate(read, job));
    let coverage_of_expectations = add_expectations(&mut sites, job.settings);
    let results: Vec<_> =
        sites.into_iter().map(|read| check_pages(read, job, &mut surveyors, &mut output)).collect();

    let sites_with_results = discovery.sites.iter().zip(&results);
    nothing_checked.extend(inputs_with_no_page_seen(
        sites_with_results.map(|(site, own)| (site, own.pages, &own.coverage)),
    ));

    let mut report = output.report.finish();
    let mut coverage = CoverageLog::from(discovery.errors());
    let mut partial_evidence = Vec::new();
    let mut overlap_with_previous = Overlap::default();
    for (site, summary, result) in izip!(&discovery.sites, &mut report.sites, results) {
        result.describe(site, &inputs[site.input], summary);
        report.summary.pages += result.pages;
        for (path, urls) in result.unindexable {
            report.listed.files.entry(path).and_modify(|file| file.unindexable = urls);
        }
        coverage.append(result.coverage);
        partial_evidence.extend(result.partial_evidence);
        overlap_with_previous = overlap_with_previous.and(result.overlap_with_previous);
    }
    for (input, error) in &discovery.failures {
        report.sites.push(SiteSummary::of_failure(&inputs[*input].name, error));
    }
    coverage.append(coverage_of_expectations);

    coverage.errors.extend(job.interruption());
    let damage = coverage.as_errors(|gap| gap == Gap::Damaged);

    report.summary.suppressed = output.resolver.accepted();
    report.listed.append(output.resolver.accepted_subjects, 0);
    report.summary.inferred_addresses = coverage.inferred_addresses;
    report.summary.not_checked = coverage.not_checked;
    report.summary.assumptions = coverage.assumptions;
    report.errors = coverage.errors;
    report.summary.has_unchecked_pages =
        job.pages.is_none() && discovery.sites.iter().any(|site| site.has_pages);
    describe_run(&mut report, job);
    report.close();
    Checked { report, nothing_checked, damage, partial_evidence, overlap_with_previous }
}

/// Surveys one site's pages, and reports the findings that had to wait for that.
fn check_pages(
    mut read: ReadSite,
    job: &Job,
    surveyors: &mut Surveyors,
    output: &mut Output,
) -> SiteResult {
    let mut coverage = std::mem::take(&mut read.loaded.coverage);
    if read.loaded.has_no_sitemap {
        coverage.errors.extend(hidden::noindex_on_home_page(read.site, job));
    }
    let mut surveyed = survey(read.site, &read.analysis, job, surveyors);
    coverage.append(std::mem::take(&mut surveyed.coverage));
    let mut audited = audit(&surveyed, job);
    read.loaded.facts.append(std::mem::take(&mut audited.facts));
    let errors = explain(&read, &audited, job, output);
    let deployments = surveyed.surveyor.iter().flat_map(|surveyor| surveyor.deployments());
    for file in deployments.flat_map(|deployment| &deployment.files) {
        output.report.locate_in(&file.id, &Source::decode(&file.bytes));
    }
    coverage.append(audited.coverage);
    coverage.errors.extend(errors);
    let is_partial = |kind: &Evidence| !audited.complete_evidence.contains(kind);
    SiteResult {
        urls: read.analysis.files.iter().map(|file| file.digest.urls()).sum(),
        pages: surveyed.pages(),
        indexable: surveyed.indexable_pages(),
        unindexable: surveyed.unindexable_urls(),
        address: surveyed.address.clone(),
        coverage,
        partial_evidence: Evidence::OPTIONAL.into_iter().filter(is_partial).collect(),
        overlap_with_previous: audited.overlap_with_previous,
    }
}

/// Loads every site, and reports what each file shows by itself while its tree is at hand.
fn read_sites<'a>(sites: &'a [FoundSite], job: &Job, output: &mut Output) -> Vec<ReadSite<'a>> {
    let mut analyses =
        sites.iter().map(|_| (SiteAnalysis::default(), HashSet::default())).collect_vec();
    let mut waves = load(sites, job);
    waves.take_each(|mut wave| {
        wave.retain(|sitemap| !sitemap.is_copy);
        let files: Vec<File> = wave.par_iter().map(Sitemap::file).collect();
        let results: Vec<_> = (&wave, &files)
            .into_par_iter()
            .map(|(sitemap, file)| {
                let _reading = Reading::of(file.context.path());
                rayon::join(
                    || lint::check_alone(file, job.settings),
                    || Analysis::of(sitemap, file, &sites[sitemap.site], job),
                )
            })
            .collect();
        for (sitemap, file, (alone, analysis)) in izip!(&wave, &files, results) {
            output.report.count(sitemap.site, file, analysis.digest());
            let (site_analysis, with_waiting_findings) = &mut analyses[sitemap.site];
            // A file that may be a leftover is only reported once it is known whether it is one.
            if !site_analysis.push(analysis).may_be_leftover {
                output.add(sitemap.site, file, alone.findings);
            }
            if alone.has_waiting_findings {
                with_waiting_findings.insert(file.context.id.clone());
            }
        }
    });
    izip!(sites, analyses, waves.finish())
        .map(|(site, (mut analysis, with_waiting_findings), loaded)| {
            analysis.close(&loaded);
            ReadSite { site, analysis, loaded, with_waiting_findings }
        })
        .collect()
}

/// An error for each folder or server of which not one page URL could be read.
fn inputs_with_no_urls(inputs: &[Input], sites: &[ReadSite]) -> Vec<Error> {
    let mut errors = Vec::new();
    for of_input in sites.chunk_by(|one, other| one.site.input == other.site.input) {
        let input = &inputs[of_input[0].site.input];
        let mut files = of_input.iter().flat_map(|read| &read.analysis.files);
        let mut gaps = of_input.iter().flat_map(|read| &read.loaded.coverage.not_checked);
        if (input.files.is_empty() || of_input[0].site.needs_all_sitemaps)
            && files.all(|file| file.digest.urls() == 0)
            && let Some(gap) = gaps.find(|item| item.gap.hides_urls())
        {
            errors.push(Error::new(format!(
                "not one page URL could be read from {}\n  {}: {}",
                input.place.name(&input.root),
                gap.target,
                gap.reason
            )));
        }
    }
    errors
}

fn relate(read: &mut ReadSite, job: &Job) {
    let digests = read.analysis.files.iter().map(|file| &file.digest).collect_vec();
    let needs_unlisted = job.needs(Evidence::UnlistedAlternates);
    let facts = &mut read.loaded.facts;
    facts.append(lint::relate(&digests, &read.loaded.mentions, needs_unlisted));
    if let Some(first) = digests.iter().find(|digest| digest.format != FileFormat::Robots) {
        let name = |path: &String| read.site.mount.place.name(&read.site.mount.below(path));
        let copies = read.site.copies.iter().map(|path| FactKind::SiteCopy(name(path)));
        facts.of_mut(&first.file).extend(copies.map(|copy| copy.at(Span::FILE)));
    }
    // Nothing leads a crawler to a stale copy, so the pages that only it lists are no faults.
    if !read.loaded.mentions.is_empty() {
        for file in &mut read.analysis.files {
            if facts
                .of(&file.context.id)
                .iter()
                .any(|fact| matches!(fact.kind, FactKind::CopyOf(_)))
            {
                file.needed.entries.clear();
            }
        }
    }
}

/// `[expect]` applies to the whole run, so its findings go in the run's first sitemap.
fn add_expectations(sites: &mut [ReadSite], settings: &Settings) -> CoverageLog {
    let files = sites.iter().flat_map(|read| &read.analysis.files);
    let listed = files.flat_map(|file| &file.digest.pages).map(|page| page.key);
    let gaps = sites.iter().flat_map(|read| &read.loaded.coverage.not_checked).map(|item| item.gap);
    let (unmet, coverage) = expect::unmet(listed, &gaps.collect_vec(), settings);
    let files = sites
        .iter()
        .flat_map(|read| read.analysis.files.iter().map(|file| (read.site.number, file)));
    if let Some((site, file)) =
        files.min_by_key(|(_, file)| file.digest.format == FileFormat::Robots)
    {
        let file = file.context.id.clone();
        sites[site]
            .loaded
            .facts
            .of_mut(&file)
            .extend(unmet.into_iter().map(|kind| kind.at(Span::FILE)));
    }
    coverage
}

/// Parses again each file whose findings depend on the rest of the site, and reports them. Gives an
/// error for each file that could not be read again.
fn explain(read: &ReadSite, audited: &Audited, job: &Job, output: &mut Output) -> Vec<Error> {
    let files = &read.analysis.files;
    let facts = &read.loaded.facts;
    let audit = audited.audit.as_ref();
    let is_named =
        |file: &File| read.loaded.mentions.iter().any(|mention| mention.to == file.context.id);
    let needs_explaining = |file: &&KeptFile| {
        file.may_be_leftover
            || !facts.of(&file.context.id).is_empty()
            || read.with_waiting_findings.contains(&file.context.id)
            || (audit.is_some() && !file.digest.pages.is_empty())
    };
    let mut errors = Vec::new();
    for wave in read_again(files.iter().filter(needs_explaining)) {
        let mut parsed = Vec::new();
        for (file, result) in &wave {
            match result {
                Ok(own) => {
                    parsed.push((file.may_be_leftover, File::new(own.document(), &file.context)))
                }
                Err(error) => errors.push(error.clone()),
            }
        }
        let findings: Vec<_> = parsed
            .par_iter()
            .map(|(_, file)| {
                let _reading = Reading::of(file.context.path());
                lint::explain(file, facts.of(&file.context.id), audit, job.settings)
            })
            .collect();
        for ((may_be_leftover, file), findings) in parsed.iter().zip(findings) {
            if !may_be_leftover {
                output.add(read.site.number, file, findings);
                continue;
            }
            let alone = lint::check(file, job.settings, |rule| !rule.waits_for_the_site());
            let findings = alone.merge_by(findings, Selected::is_before);
            if output.folds_leftovers
                && leftover::is_leftover(file, facts.of(&file.context.id), audit)
                && !is_named(file)
            {
                output.add_leftover(read.site.number, file, findings);
            } else {
                output.add(read.site.number, file, findings);
            }
        }
    }
    // A finding may point into a file that was read before it.
    for file in
        files.iter().filter(|file| output.report.points_into(&file.context.id)).collect_vec()
    {
        match file.contents() {
            Ok(contents) => {
                output.report.locate_in(&file.context.id, &Source::decode(&contents.bytes))
            }
            Err(error) => errors.push(error),
        }
    }
    errors
}

fn describe_run(report: &mut Report, job: &Job) {
    let usual = Settings::default();
    let info = &mut report.run_info;
    for (_, rule) in rules::all() {
        if usual.ever_runs(rule) && !job.settings.ever_runs(rule) {
            info.rules_off.insert(rule.name);
        }
    }
    info.now = job.now;
    info.is_sampled = job.pages.as_ref().is_some_and(|pages| pages.sample.is_some());
}
