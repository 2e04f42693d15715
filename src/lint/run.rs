//! Runs the rules on one file, in parallel. The order of findings does not depend on the threads.

use itertools::Itertools;
use rayon::prelude::*;

use super::select::{Selected, select};
use crate::config::{FileSettings, Settings};
use crate::model::{Chunk, Fact, File, FileFormat, Kind, Survey};
use crate::rules::{self, Check, Finding, Findings, NodeCheck, Rule, Seen};

/// Chunks are checked a batch at a time, so that findings which are only counted never pile up.
const CHUNKS_PER_THREAD: usize = 8;
/// Once a file has this many findings, the rest of it is only checked as they are taken.
const MOST_FINDINGS_AHEAD: usize = 1000;

/// The checks for one kind of node.
type NodeChecks = Vec<(&'static Rule, NodeCheck)>;

/// What the first reading of a file gives.
pub struct CheckedAlone<Findings> {
    pub findings: Findings,
    /// Whether it also has findings that may yield to one about the rest of the site. Those are not
    /// kept, since they may be a million, and `explain` finds them again.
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
    let settings = settings.for_file(&file.context.path);
    // Of a list, only what its pages answer is checked.
    let is_sitemap = file.document.format != FileFormat::List;
    let checks =
        checks(&settings).filter(|(rule, _)| is_sitemap && is_included(rule)).collect_vec();
    let of_kind = |kind| {
        let applying =
            checks.iter().filter_map(|&(rule, check)| Some((rule, check.of_node(kind)?)));
        (kind, applying.collect())
    };
    let by_kind = Kind::all().filter(|&kind| file.document.holds(kind)).map(of_kind).collect_vec();
    let of_file = checks.par_iter().flat_map_iter(|&(rule, check)| check_file(file, rule, check));
    let of_file = select(file, &settings, of_file.collect());

    let batch_size = CHUNKS_PER_THREAD * rayon::current_num_threads();
    let mut of_chunks = file.document.chunks.chunks(batch_size).flat_map(move |batch| {
        let check = |chunk| select(file, &settings, check_chunk(file, chunk, &by_kind));
        batch.par_iter().map(check).collect::<Vec<_>>().into_iter().flatten()
    });
    let ahead = of_chunks.by_ref().take(MOST_FINDINGS_AHEAD).collect_vec();
    ahead.into_iter().chain(of_chunks).merge_by(of_file, Selected::is_before)
}

/// The file's remaining findings, now that the rest of the site is known.
pub fn explain<'a>(
    file: &'a File,
    facts: &[Fact],
    survey: Option<&Survey>,
    settings: &'a Settings,
) -> impl Iterator<Item = Selected<'a>> + Send + use<'a> {
    let file_settings = settings.for_file(&file.context.path);
    let run = |&(rule, check): &(&'static Rule, &Check)| {
        let mut list = Vec::new();
        let findings = &mut Findings { rule, list: &mut list };
        match (check, survey) {
            (Check::Fact(check), _) => facts.iter().for_each(|fact| check(fact, file, findings)),
            (Check::Observed(kinds, check), Some(survey)) => {
                for node in kinds.iter().flat_map(|&kind| file.document.all(kind)) {
                    if let Some(observation) = survey.of(node, file) {
                        check(node, &Seen { observation, survey }, file, findings);
                    }
                }
            }
            _ => {}
        }
        list
    };
    let findings = checks(&file_settings).collect_vec().par_iter().flat_map_iter(run).collect();
    let waiting = check(file, settings, Rule::waits_for_the_site);
    waiting.merge_by(select(file, &file_settings, findings), Selected::is_before)
}

/// Whether some rule wants to know what URLs of this kind answer.
pub fn observes(kind: Kind, settings: &FileSettings) -> bool {
    checks(settings)
        .any(|(_, check)| matches!(check, Check::Observed(kinds, _) if kinds.contains(&kind)))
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
