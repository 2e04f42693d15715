//! Counts for each rule.

use std::cmp::Reverse;
use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;

use super::Options;
use crate::diagnostic::{Diagnostic, Report};
use crate::source::thousands;

/// The findings of each rule at each severity: the worst first, and then the commonest.
pub fn by_rule(report: &Report) -> Vec<Vec<&Diagnostic>> {
    let groups = report
        .diagnostics
        .iter()
        .into_group_map_by(|diagnostic| (diagnostic.rule, diagnostic.severity));
    groups
        .into_values()
        .sorted_by_key(|group| (Reverse((group[0].severity, group.len())), group[0].rule))
        .collect()
}

fn fixable(group: &[&Diagnostic]) -> usize {
    group.iter().filter(|diagnostic| diagnostic.fix.is_some()).count()
}

pub fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    for group in by_rule(report) {
        let fixable = match fixable(&group) {
            0 => String::new(),
            number => format!(" ({} fixable)", thousands(number)),
        };
        writeln!(out, "{:>9}  {}{fixable}", thousands(group.len()), options.tag(group[0]))?;
    }
    Ok(())
}

pub fn write_json(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let row = |group: &Vec<&Diagnostic>| {
        json!({
            "rule": group[0].rule,
            "severity": group[0].severity,
            "count": group.len(),
            "fixable": fixable(group),
        })
    };
    let statistics = by_rule(report).iter().map(row).collect_vec();
    super::json::write_line(
        &json!({ "version": super::json::VERSION, "statistics": statistics, "summary": report.summary }),
        out,
    )
}
