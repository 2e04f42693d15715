//! SARIF 2.1.0, in the form that GitHub code scanning needs.

use std::cmp::Reverse;
use std::io::{self, Write};

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Options, fingerprinted, summary};
use crate::diagnostic::{Report, Severity};
use crate::rules;
use crate::source::{Position, thousands};

/// GitHub keeps no more than this.
const MOST_RESULTS: usize = 5000;
const PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn write(report: &Report, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let kept = fingerprinted(report)
        .sorted_by_key(|(diagnostic, _)| Reverse(diagnostic.severity))
        .take(MOST_RESULTS)
        .collect_vec();
    let names = kept.iter().map(|(diagnostic, _)| diagnostic.rule).unique().sorted().collect_vec();
    let paths = options.repository_paths(report);
    let location = |path: &str, start: Position, end: Position| {
        json!({
            "artifactLocation": { "uri": utf8_percent_encode(&paths[path], PATH).to_string() },
            "region": {
                "startLine": start.line,
                "startColumn": start.column,
                "endLine": end.line,
                "endColumn": end.column,
            },
        })
    };
    let on_each_line =
        kept.iter().counts_by(|(found, _)| (found.rule, &found.path, found.start.line));
    let results = kept.iter().map(|(diagnostic, fingerprint)| {
        let mut fingerprints = json!({ "sitemaplint/v1": fingerprint });
        // GitHub tells alerts apart by this key alone, and computes one value for a whole line. It
        // warns about values that it did not compute, so set the key only on shared lines.
        if on_each_line[&(diagnostic.rule, &diagnostic.path, diagnostic.start.line)] > 1 {
            fingerprints["primaryLocationLineHash"] = json!(format!("{fingerprint}:1"));
        }
        let related = diagnostic.related.iter().map(|related| {
            json!({
                "physicalLocation": location(&related.path, related.start, related.end),
                "message": { "text": related.message },
            })
        });
        json!({
            "ruleId": diagnostic.rule,
            "ruleIndex": names.partition_point(|&name| name < diagnostic.rule),
            "level": level(diagnostic.severity),
            "message": { "text": plain(&diagnostic.with_help()) },
            "locations": [{
                "physicalLocation": location(&diagnostic.path, diagnostic.start, diagnostic.end),
            }],
            "relatedLocations": related.collect_vec(),
            "partialFingerprints": fingerprints,
        })
    });

    let mut notes = summary::notes(&report.summary, 100);
    if report.diagnostics.len() > kept.len() {
        notes.push(format!(
            "Only the worst {} of {} findings are listed",
            thousands(kept.len()),
            thousands(report.diagnostics.len())
        ));
    }
    let notify = |level, text: &str| json!({ "level": level, "message": { "text": plain(text) } });
    let failures = summary::failures(report).map(|failure| notify("error", &failure));
    let notifications = failures.chain(notes.iter().map(|note| notify("note", note))).collect_vec();
    let rules = names.iter().filter_map(|name| rules::named(name)).map(describe).collect_vec();
    let version = env!("CARGO_PKG_VERSION");
    let mut log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "sitemaplint", "version": version, "rules": rules } },
            "columnKind": "unicodeCodePoints",
            "invocations": [{ "executionSuccessful": report.errors.is_empty(),
                "toolExecutionNotifications": notifications }],
        }],
    });
    log["runs"][0]["results"] = results.collect();
    super::json::write_line(&log, out)
}

fn describe(rule: &rules::Rule) -> Value {
    json!({
        "id": rule.name,
        "shortDescription": { "text": rule.summary() },
        "fullDescription": { "text": rule.reason() },
        "help": { "text": rule.page, "markdown": rule.page },
        "defaultConfiguration": { "level": level(rule.severity) },
    })
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Hint { "note" } else { severity.name() }
}

/// In a SARIF message, `[text](target)` is a link. An invisible character breaks that syntax.
fn plain(text: &str) -> String {
    text.replace("](", "]\u{2060}(")
}
