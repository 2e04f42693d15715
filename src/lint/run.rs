//! Runs the rules on one file, in parallel. The order of findings does not depend on the threads.

use itertools::Itertools;
use rayon::prelude::*;

use super::select::{Selected, select};
use crate::config::Judge;
use crate::model::{Fact, File, Format, Kind, Run, Survey};
use crate::rules::{self, Check, Finding, Findings, NodeCheck, Rule, Seen};

/// Runs are checked a batch at a time, so that findings which are only counted never pile up.
const RUNS_PER_THREAD: usize = 8;

/// The checks for one kind of node.
type NodeChecks = Vec<(&'static Rule, NodeCheck)>;

/// All that the file shows by itself, in order of span and rule.
pub fn check<'a>(file: &'a File, judge: &'a Judge) -> impl Iterator<Item = Selected<'a>> {
    let checks: Vec<_> = checks(judge).collect();
    let is_held = |kind: &Kind| file.document.runs.iter().any(|run| run.outline.holds(*kind));
    let of_kind = |kind| {
        (
            kind,
            checks.iter().filter_map(|&(rule, check)| Some((rule, check.of_node(kind)?))).collect(),
        )
    };
    let by_kind: Vec<_> = Kind::all().filter(is_held).map(of_kind).collect();
    let of_file =
        checks.par_iter().flat_map_iter(|&(rule, check)| check_file(file, rule, check)).collect();
    let batches = file.document.runs.chunks(RUNS_PER_THREAD * rayon::current_num_threads());
    let of_runs = batches.flat_map(move |batch| {
        batch
            .par_iter()
            .map(|run| select(file, judge, check_run(file, run, &by_kind)))
            .collect::<Vec<_>>()
    });
    of_runs.flatten().merge_by(select(file, judge, of_file), |a, b| a.order() <= b.order())
}

/// Puts what the rest of the site showed about the file into words.
pub fn explain<'a>(
    file: &'a File,
    facts: &[Fact],
    survey: Option<&Survey>,
    judge: &Judge,
) -> Vec<Selected<'a>> {
    let mut list = Vec::new();
    for (rule, check) in checks(judge) {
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
    select(file, judge, list)
}

/// Whether some rule wants to know what URLs of this kind answer.
pub fn observes(kind: Kind, judge: &Judge) -> bool {
    checks(judge)
        .any(|(_, check)| matches!(check, Check::Observed(kinds, _) if kinds.contains(&kind)))
}

fn checks(judge: &Judge) -> impl Iterator<Item = (&'static Rule, &'static Check)> {
    let running = rules::all().map(|(_, rule)| rule).filter(|rule| judge.runs(rule));
    running.flat_map(|rule| rule.checks.iter().map(move |check| (rule, check)))
}

fn check_file(file: &File, rule: &'static Rule, check: &Check) -> Vec<Finding> {
    let mut list = Vec::new();
    let findings = &mut Findings { rule, list: &mut list };
    match (check, file.document.format) {
        (Check::Fault(check), _) => {
            file.document.faults.iter().for_each(|fault| check(fault, file, findings))
        }
        (Check::Robots(check), Format::Robots) => check(file, findings),
        (_, Format::Robots | Format::Unknown) => {}
        (Check::Sitemap(check), _) => check(file, findings),
        _ => {}
    }
    list
}

fn check_run(file: &File, run: &Run, by_kind: &[(Kind, NodeChecks)]) -> Vec<Finding> {
    let mut awake: [NodeChecks; Kind::COUNT] = std::array::from_fn(|_| Vec::new());
    for (kind, checks) in by_kind.iter().filter(|(kind, _)| run.outline.holds(*kind)) {
        awake[*kind as usize].extend(checks.iter().filter(|(rule, _)| (rule.wakes)(run, file)));
    }
    let mut list = Vec::new();
    for entry in file.document.tops_of(run) {
        for node in entry.descendants() {
            for &(rule, check) in &awake[node.kind() as usize] {
                check(node, file, &mut Findings { rule, list: &mut list });
            }
        }
    }
    list
}
