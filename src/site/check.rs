//! `check`, as a pipeline: discover, load, relate, survey, explain, resolve, report.

use itertools::{Itertools, izip};
use rayon::prelude::*;

use super::analysis::{Analysis, SiteAnalysis};
use super::coverage::CoverageLog;
use super::discover::{Site, discover};
use super::load::{LoadedSite, Sitemap, load};
use super::survey::{Overlap, Surveyed, survey};
use super::{Input, Job, expect};
use crate::Error;
use crate::config::{Baseline, Settings};
use crate::diagnostic::{Gap, Report};
use crate::lint::{self, Detail, ReportBuilder, Resolver};
use crate::model::{Fact, FactKind, File, FileFormat};
use crate::rules::{self, Evidence};
use crate::source::{Source, Span};

pub struct Checked {
    pub report: Report,
    /// Why the run may not pass even with no finding: an input gave nothing to check.
    pub nothing_checked: Vec<Error>,
    /// The signs of a failed build or deploy.
    pub damage: Vec<Error>,
    /// The evidence that some site lacks all or part of, so that a rule which needs it may have missed a fault.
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
    site: &'a Site,
    analysis: SiteAnalysis,
    loaded: LoadedSite,
    /// For each file, whether it has findings that had to wait for the rest of the site.
    has_waiting_findings: Vec<bool>,
}

/// The last two stages, which take each file's findings in turn.
struct Output<'a> {
    resolver: Resolver<'a>,
    report: ReportBuilder<'a>,
}

/// Uses up the baseline's entries as it meets their findings.
pub fn check(
    inputs: &[Input],
    job: &Job,
    detail: Detail,
    baseline: Option<&mut Baseline>,
) -> Checked {
    let mut output = Output {
        resolver: Resolver::new(baseline, detail.keeps_yielding),
        report: ReportBuilder::new(job.settings, detail),
    };
    let discovery = discover(inputs, job.settings);
    let mut sites = read_sites(&discovery.sites, job, &mut output);
    let mut nothing_checked = inputs_with_no_urls(inputs, &sites);

    let mut coverage = CoverageLog::from(discovery.errors);
    for read in &mut sites {
        coverage.append(std::mem::take(&mut read.loaded.coverage));
        relate(read, job);
    }
    add_expectations(&mut sites, job.settings, &mut coverage);

    let (mut pages, mut inferred_addresses) = (0, Vec::new());
    for read in sites.iter().filter(|read| !read.site.is_address_given) {
        inferred_addresses.extend(read.site.mount.address.clone());
    }
    let (mut partial_evidence, mut overlap_with_previous) = (Vec::new(), Overlap::default());
    for (number, read) in sites.into_iter().enumerate() {
        let surveyed = survey(read.site, &read.analysis, &coverage, job);
        partial_evidence.extend(
            Evidence::OPTIONAL.into_iter().filter(|kind| !surveyed.whole_evidence.contains(kind)),
        );
        let errors = explain(number, read, &surveyed, job, &mut output);
        pages += surveyed.pages;
        overlap_with_previous = overlap_with_previous.and(surveyed.overlap_with_previous);
        inferred_addresses.extend(surveyed.inferred_address);
        coverage.append(surveyed.coverage);
        coverage.errors.extend(errors);
    }
    if pages == 0 {
        nothing_checked.extend(coverage.no_page_seen());
    }
    coverage.errors.extend(job.interruption());

    let damage = coverage.as_errors(|gap| gap == Gap::Damaged);
    let mut report = output.report.finish();
    report.summary.pages = pages;
    report.summary.suppressed = output.resolver.accepted();
    report.summary.inferred_addresses =
        inferred_addresses.iter().map(ToString::to_string).collect();
    report.summary.not_checked = coverage.not_checked;
    report.summary.assumptions = coverage.assumptions;
    report.errors = coverage.errors;
    report.summary.has_unchecked_pages =
        job.pages.is_none() && discovery.sites.iter().any(|site| site.has_pages);
    describe_run(&mut report, job);
    report.close();
    Checked { report, nothing_checked, damage, partial_evidence, overlap_with_previous }
}

/// Loads every site, and reports what each file shows by itself while its tree is at hand.
fn read_sites<'a>(sites: &'a [Site], job: &Job, output: &mut Output) -> Vec<ReadSite<'a>> {
    let mut analyses = sites.iter().map(|_| (SiteAnalysis::default(), Vec::new())).collect_vec();
    let mut waves = load(sites, job);
    waves.take_each(|mut wave| {
        wave.retain(|sitemap| !sitemap.is_copy);
        let files: Vec<File> = wave.par_iter().map(Sitemap::file).collect();
        let results: Vec<_> = (&wave, &files)
            .into_par_iter()
            .map(|(sitemap, file)| {
                rayon::join(
                    || lint::check_alone(file, job.settings),
                    || Analysis::of(sitemap, file, &sites[sitemap.site], job),
                )
            })
            .collect();
        for (sitemap, file, (alone, analysis)) in izip!(&wave, &files, results) {
            output.report.count(file, analysis.digest());
            output.report.add(file, output.resolver.resolve(sitemap.site, file, alone.findings));
            let (site_analysis, has_waiting_findings) = &mut analyses[sitemap.site];
            site_analysis.push(analysis);
            has_waiting_findings.push(alone.has_waiting_findings);
        }
    });
    izip!(sites, analyses, waves.finish())
        .map(|(site, (analysis, has_waiting_findings), loaded)| ReadSite {
            site,
            analysis,
            loaded,
            has_waiting_findings,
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
        if (input.files.is_empty() || of_input[0].site.is_whole)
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
    let wants_unlisted = job.needs(Evidence::UnlistedAlternates);
    let facts = lint::relate(&digests, &read.loaded.mentions, wants_unlisted);
    for (known, new) in read.loaded.facts.iter_mut().zip(facts) {
        known.extend(new);
    }
    let first_sitemap = digests.iter().position(|digest| digest.format != FileFormat::Robots);
    if let Some(first) = first_sitemap {
        let name = |path: &String| read.site.mount.place.name(&read.site.mount.below(path));
        let copies = read.site.copies.iter().map(|path| FactKind::SiteCopy(name(path)));
        read.loaded.facts[first].extend(copies.map(|copy| copy.at(Span::FILE)));
    }
    // Nothing leads a crawler to a stale copy, so the pages that only it lists are no faults.
    if !read.loaded.mentions.is_empty() {
        for (facts, wanted) in read.loaded.facts.iter().zip(&mut read.analysis.wanted.files) {
            if facts.iter().any(|fact| matches!(fact.kind, FactKind::CopyOf(_))) {
                wanted.entries.clear();
            }
        }
    }
}

/// `[expect]` speaks of the whole run, so its findings go in the run's first sitemap.
fn add_expectations(sites: &mut [ReadSite], settings: &Settings, coverage: &mut CoverageLog) {
    let files = sites.iter().flat_map(|read| &read.analysis.files);
    let listed = files.flat_map(|file| &file.digest.pages).map(|page| page.key);
    let unmet = expect::unmet(listed, settings, coverage);
    let first = sites
        .iter_mut()
        .flat_map(|read| read.loaded.facts.iter_mut().zip(&read.analysis.files))
        .min_by_key(|(_, file)| file.digest.format == FileFormat::Robots);
    if let Some((facts, _)) = first {
        facts.extend(unmet.into_iter().map(|kind| kind.at(Span::FILE)));
    }
}

/// Reads again each file that the rest of the site has something to say about, and reports that.
/// Gives an error for each file that could not be read again.
fn explain(
    site_number: usize,
    read: ReadSite,
    surveyed: &Surveyed,
    job: &Job,
    output: &mut Output,
) -> Vec<Error> {
    let (files, survey) = (&read.analysis.files, surveyed.survey.as_ref());
    let mut facts: Vec<Vec<Fact>> = read.loaded.facts;
    for (number, fact) in &surveyed.facts {
        facts[*number].push(fact.clone());
    }
    let needs_explaining = |&number: &usize| {
        !facts[number].is_empty()
            || read.has_waiting_findings[number]
            || (survey.is_some() && !files[number].digest.pages.is_empty())
    };
    let mut errors = Vec::new();
    for wave in read.analysis.read_again((0..files.len()).filter(needs_explaining)) {
        let mut parsed = Vec::new();
        for (number, result) in &wave {
            match result {
                Ok(own) => {
                    parsed.push((*number, File::new(own.document(), &files[*number].context)))
                }
                Err(error) => errors.push(error.clone()),
            }
        }
        let findings: Vec<_> = parsed
            .par_iter()
            .map(|(number, file)| lint::explain(file, &facts[*number], survey, job.settings))
            .collect();
        for ((_, file), findings) in parsed.iter().zip(findings) {
            output.report.add(file, output.resolver.resolve(site_number, file, findings));
        }
    }

    // A finding may point into a file that was read before it, or into one of the host's.
    for file in
        files.iter().filter(|file| output.report.points_into(&file.context.path)).collect_vec()
    {
        match file.contents() {
            Ok(contents) => {
                output.report.locate_in(&file.context.path, &Source::decode(&contents.bytes))
            }
            Err(error) => errors.push(error),
        }
    }
    for file in &surveyed.host_files {
        output.report.locate_in(&file.name, &Source::decode(&file.bytes));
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
