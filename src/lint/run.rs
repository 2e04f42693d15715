//! Runs the rules on one file, in parallel. The order of findings does not depend on the threads.

use itertools::Itertools;
use rayon::prelude::*;

use super::select::{Selected, select};
use crate::config::{FileSettings, Settings};
use crate::model::{Chunk, Fact, File, FileFormat, Kind, Node};
use crate::pages::Audit;
use crate::rules::{self, Check, Finding, Findings, NodeCheck, Rule, Seen};

/// Chunks are checked a batch at a time, so that findings which are only counted never pile up.
const CHUNKS_PER_THREAD: usize = 4;
/// Once a file has this many findings, the rest of it is checked lazily, as the caller takes them.
const MOST_FINDINGS_AHEAD: usize = 1000;

/// The checks for one kind of node.
type NodeChecks = Vec<(&'static Rule, NodeCheck)>;

/// A rule's check of the response for a URL.
type Observer = (&'static Rule, fn(Node, &Seen, &File, &mut Findings));

/// What the first reading of a file gives.
pub struct CheckedAlone<Findings> {
    pub findings: Findings,
    /// Whether the file also has findings that depend on the rest of the site. They are not kept,
    /// since there may be a million, and `explain` finds them again.
    pub has_waiting_findings: bool,
}

pub fn check_alone<'a>(
    file: &'a File,
    settings: &'a Settings,
) -> CheckedAlone<impl Iterator<Item = Selected<'a>> + Send> {
    CheckedAlone {
        findings: check(file, settings, |rule| !rule.waits_for_the_site()),
        has_waiting_findings: check(file, settings, Rule::waits_for_the_site).next().is_some(),
    }
}

/// What these rules find in the file by itself, in order of span and rule.
pub fn check<'a>(
    file: &'a File,
    settings: &'a Settings,
    is_included: fn(&Rule) -> bool,
) -> impl Iterator<Item = Selected<'a>> + Send {
    let settings = settings.for_file(file.context.path());
    // A list of URLs is no sitemap, so only the responses for its pages are checked.
    let is_sitemap = file.document.format != FileFormat::List;
    let checks =
        checks(&settings).filter(|(rule, _)| is_sitemap && is_included(rule)).collect_vec();
    let of_kind = |kind| {
        let applying =
            checks.iter().filter_map(|&(rule, check)| Some((rule, check.of_node(kind)?)));
        (kind, applying.collect())
    };
    let by_kind = Kind::all().filter(|&kind| file.document.holds(kind)).map(of_kind).collect_vec();
    let file_checks =
        checks.par_iter().flat_map_iter(|&(rule, check)| check_file(file, rule, check));

    let check_batch = move |batch: &'a [Chunk], settings: &FileSettings| {
        let check = |chunk| select(file, settings, check_chunk(file, chunk, &by_kind));
        batch.par_iter().map(check).collect::<Vec<_>>().into_iter().flatten()
    };
    let mut batches = file.document.chunks.chunks(CHUNKS_PER_THREAD * rayon::current_num_threads());
    let check_ahead = || {
        let mut found = Vec::new();
        while found.len() < MOST_FINDINGS_AHEAD
            && let Some(batch) = batches.next()
        {
            found.extend(check_batch(batch, &settings));
        }
        found
    };
    let (of_file, ahead) =
        rayon::join(|| select(file, &settings, file_checks.collect()), check_ahead);
    let later = batches.flat_map(move |batch| check_batch(batch, &settings));
    ahead.into_iter().chain(later).merge_by(of_file, Selected::is_before)
}

/// The file's remaining findings, now that the rest of the site is known.
pub fn explain<'a>(
    file: &'a File,
    facts: &[Fact],
    audit: Option<&'a Audit>,
    settings: &'a Settings,
) -> impl Iterator<Item = Selected<'a>> + Send + use<'a> {
    let file_settings = settings.for_file(file.context.path());
    let mut findings = Vec::new();
    for (rule, check) in checks(&file_settings) {
        if let Check::Fact(check) = check {
            let of_rule = &mut Findings { rule, list: &mut findings };
            facts.iter().for_each(|fact| check(fact, file, of_rule));
        }
    }
    if let Some(audit) = audit {
        let by_kind =
            Kind::all().map(|kind| observers(kind, &file_settings).collect_vec()).collect_vec();
        let chunks = file.document.chunks.par_iter();
        findings.par_extend(chunks.flat_map_iter(|chunk| observe(file, chunk, audit, &by_kind)));
    }
    let waiting = check(file, settings, Rule::waits_for_the_site)
        .filter(move |found| !audit.is_some_and(|audit| is_cleared(&found.finding, file, audit)));
    waiting.merge_by(select(file, &file_settings, findings), Selected::is_before)
}

/// Whether the response for the finding's URL shows that the finding is a false alarm.
fn is_cleared(finding: &Finding, file: &File, audit: &Audit) -> bool {
    finding.rule.is_cleared.is_some_and(|is_cleared| {
        let node = file.document.node_at(finding.span);
        let seen =
            |node| Some(Seen { observation: audit.of(node, file)?, survey: audit.survey, audit });
        node.is_some_and(|node| seen(node).is_some_and(|seen| is_cleared(node, &seen, file)))
    })
}

/// Whether some rule needs the responses for URLs of this kind.
pub fn observes(kind: Kind, settings: &FileSettings) -> bool {
    observers(kind, settings).next().is_some()
}

fn observers(kind: Kind, settings: &FileSettings) -> impl Iterator<Item = Observer> {
    checks(settings).filter_map(move |(rule, check)| match check {
        Check::Observed(kinds, check) if kinds.contains(&kind) => Some((rule, *check)),
        _ => None,
    })
}

/// Looks up the response for each URL of the chunk once, and passes it to each rule that checks it.
fn observe(file: &File, chunk: &Chunk, audit: &Audit, by_kind: &[Vec<Observer>]) -> Vec<Finding> {
    let mut list = Vec::new();
    for node in file.document.tops_of(chunk).flat_map(Node::descendants) {
        let observers = &by_kind[node.kind() as usize];
        if !observers.is_empty()
            && let Some(observation) = audit.of(node, file)
        {
            let seen = Seen { observation, survey: audit.survey, audit };
            for &(rule, check) in observers {
                check(node, &seen, file, &mut Findings { rule, list: &mut list });
            }
        }
    }
    list.iter_mut().for_each(|finding| finding.is_about_response = true);
    list
}

fn checks(settings: &FileSettings) -> impl Iterator<Item = (&'static Rule, &'static Check)> {
    let running = rules::all().map(|(_, rule)| rule).filter(|rule| settings.runs(rule));
    running.flat_map(|rule| rule.checks.iter().map(move |check| (rule, check)))
}

fn check_file(file: &File, rule: &'static Rule, check: &Check) -> Vec<Finding> {
    let mut list = Vec::new();
    let findings = &mut Findings { rule, list: &mut list };
    match (check, file.document.format) {
        (Check::Fault(check), _) => {
            file.document.faults.iter().for_each(|fault| check(fault, file, findings))
        }
        (Check::Robots(check), FileFormat::Robots) => check(file, findings),
        (_, FileFormat::Robots | FileFormat::Unknown) => {}
        (Check::Sitemap(check), _) => check(file, findings),
        _ => {}
    }
    list
}

fn check_chunk(file: &File, chunk: &Chunk, by_kind: &[(Kind, NodeChecks)]) -> Vec<Finding> {
    let mut applicable: [NodeChecks; Kind::COUNT] = std::array::from_fn(|_| Vec::new());
    for (kind, checks) in by_kind.iter().filter(|(kind, _)| chunk.summary.holds(*kind)) {
        applicable[*kind as usize]
            .extend(checks.iter().filter(|(rule, _)| (rule.may_apply)(chunk, file)));
    }
    let mut list = Vec::new();
    if applicable.iter().all(Vec::is_empty) {
        return list;
    }
    for entry in file.document.tops_of(chunk) {
        for node in entry.descendants() {
            for &(rule, check) in &applicable[node.kind() as usize] {
                check(node, file, &mut Findings { rule, list: &mut list });
            }
        }
    }
    list
}
