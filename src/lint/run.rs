//! Runs the rules on one file, in parallel. The order of findings does not depend on the threads.

use itertools::Itertools;
use rayon::prelude::*;

use super::select::{Selected, select};
use crate::config::FileSettings;
use crate::model::{Chunk, Fact, File, FileFormat, Kind, Survey};
use crate::rules::{self, Check, Finding, Findings, NodeCheck, Rule, Seen};

/// Chunks are checked a batch at a time, so that findings which are only counted never pile up.
const CHUNKS_PER_THREAD: usize = 8;

/// The checks for one kind of node.
type NodeChecks = Vec<(&'static Rule, NodeCheck)>;

/// All that the file shows by itself, in order of span and rule.
pub fn check<'a>(
    file: &'a File,
    file_settings: &'a FileSettings,
) -> impl Iterator<Item = Selected<'a>> {
    let checks: Vec<_> = checks(file_settings).collect();
    let is_held = |kind: &Kind| file.document.chunks.iter().any(|chunk| chunk.summary.holds(*kind));
    let of_kind = |kind| {
        (
            kind,
            checks.iter().filter_map(|&(rule, check)| Some((rule, check.of_node(kind)?))).collect(),
        )
    };
    let by_kind: Vec<_> = Kind::all().filter(is_held).map(of_kind).collect();
    let of_file =
        checks.par_iter().flat_map_iter(|&(rule, check)| check_file(file, rule, check)).collect();
    let batches = file.document.chunks.chunks(CHUNKS_PER_THREAD * rayon::current_num_threads());
    let of_chunks = batches.flat_map(move |batch| {
        batch
            .par_iter()
            .map(|chunk| select(file, file_settings, check_chunk(file, chunk, &by_kind)))
            .collect::<Vec<_>>()
    });
    of_chunks
        .flatten()
        .merge_by(select(file, file_settings, of_file), |a, b| a.order() <= b.order())
}

/// Puts what the rest of the site showed about the file into words.
pub fn explain<'a>(
    file: &'a File,
    facts: &[Fact],
    survey: Option<&Survey>,
    file_settings: &FileSettings,
) -> Vec<Selected<'a>> {
    let mut list = Vec::new();
    for (rule, check) in checks(file_settings) {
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
    }
    select(file, file_settings, list)
}

/// Whether some rule wants to know what URLs of this kind answer.
pub fn observes(kind: Kind, file_settings: &FileSettings) -> bool {
    checks(file_settings)
        .any(|(_, check)| matches!(check, Check::Observed(kinds, _) if kinds.contains(&kind)))
}

fn checks(file_settings: &FileSettings) -> impl Iterator<Item = (&'static Rule, &'static Check)> {
    let running = rules::all().map(|(_, rule)| rule).filter(|rule| file_settings.runs(rule));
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
    for entry in file.document.tops_of(chunk) {
        for node in entry.descendants() {
            for &(rule, check) in &applicable[node.kind() as usize] {
                check(node, file, &mut Findings { rule, list: &mut list });
            }
        }
    }
    list
}
