//! One page that works offline. The findings travel as data, and a script shows a few at a time,
//! so that 50,000 of them open as fast as five.

use std::io::{self, Write};

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{statistics, summary};
use crate::diagnostic::{Diagnostic, Report};
use crate::rules;
use crate::source::{count, printable, thousands};

const MOST_BARS: usize = 8;
const MOST_NOT_CHECKED: usize = 50;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let groups = statistics::by_rule(report);
    let (class, verdict) = match (report.summary.errors, report.summary.warnings) {
        (0, 0) if report.summary.files == 0 => ("warning", "No sitemap could be checked"),
        (0, 0) if !report.summary.complete => ("warning", "The check is incomplete"),
        (0, 0) if report.summary.suppressed > 0 => ("clean", "The sitemap has no new problems"),
        (0, 0) => ("clean", "The sitemap is in good order"),
        (0, _) => ("warning", "The sitemap works, but needs a look"),
        _ => ("error", "The sitemap has errors to fix"),
    };
    let head = html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        title { "Sitemap report: " (summary::counts(&report.summary)) }
        style { (PreEscaped(include_str!("report.css"))) }
    };
    let main = html! {
        main {
            header class={ "verdict " (class) } {
                p.eyebrow { "Sitemap report" }
                h1 { (verdict) }
                p {
                    (summary::scope(&report.summary)) ": "
                    strong { (summary::counts(&report.summary)) } "."
                }
                @for note in summary::notes(&report.summary, MOST_NOT_CHECKED) { p.note { (note) } }
            }
            (charts(report, &groups))
            @if !groups.is_empty() { (findings(&groups)) }
            footer { "Made by sitemaplint " (env!("CARGO_PKG_VERSION")) }
        }
    };
    write!(out, r#"{}<html lang="en"><head>{}</head><body>{}"#, DOCTYPE.0, head.0, main.0)?;
    write!(out, r#"<script type="application/json" id="data">"#)?;
    super::json::write_line(
        &groups.iter().map(|group| group.iter().copied().map(row).collect_vec()).collect_vec(),
        out,
    )?;
    writeln!(
        out,
        r#"</script><script type="module">{}</script></body></html>"#,
        include_str!("report.js")
    )
}

/// A finding as the script's `Row`.
fn row(diagnostic: &Diagnostic) -> impl serde::Serialize {
    let excerpt = diagnostic.excerpt.as_deref().map(|excerpt| {
        (
            &excerpt.text[..excerpt.marked.start],
            &excerpt.text[excerpt.marked.clone()],
            &excerpt.text[excerpt.marked.end..],
        )
    });
    let related = diagnostic.related.first().map(|related| {
        format!(
            "{} at {}:{}: `{}`",
            related.message, related.path, related.start.line, related.text
        )
    });
    let Diagnostic { message, help, path, start, url, .. } = diagnostic;
    (message, help, path, start.line, start.column, url.as_deref().map(printable), excerpt, related)
}

fn charts(report: &Report, groups: &[Vec<&Diagnostic>]) -> Markup {
    let by_rule = groups
        .iter()
        .map(|group| (group[0].rule.to_owned(), group.len(), group[0].severity.name()));
    let files = report
        .files
        .iter()
        .filter(|(_, urls)| *urls > 0)
        .sorted_by_key(|(_, urls)| std::cmp::Reverse(*urls));
    let shared_folder = report
        .files
        .first()
        .and_then(|(path, _)| path.rsplit_once('/'))
        .map(|(folder, _)| format!("{folder}/"));
    let shared_folder = shared_folder
        .filter(|folder| report.files.iter().all(|(path, _)| path.starts_with(folder)))
        .unwrap_or_default();
    let by_file = files
        .map(|(path, urls)| (printable(&path[shared_folder.len()..]).into_owned(), *urls, "plain"));
    let by_age = Report::AGES
        .iter()
        .zip(report.ages)
        .map(|((label, _), urls)| ((*label).to_owned(), urls, "plain"));
    html! {
        div.charts {
            (chart("Findings by rule", by_rule.collect()))
            (chart("URLs by file", by_file.collect()))
            (chart("Age of lastmod", by_age.collect()))
        }
    }
}

/// A bar for each label, number and class.
fn chart(title: &str, mut bars: Vec<(String, usize, &str)>) -> Markup {
    if bars.len() > MOST_BARS {
        let rest = bars.split_off(MOST_BARS - 1);
        bars.push((
            format!("{} more", thousands(rest.len())),
            rest.iter().map(|bar| bar.1).sum(),
            "rest",
        ));
    }
    let longest = bars.iter().map(|bar| bar.1).max().unwrap_or_default().max(1);
    html! {
        section.chart {
            h2 { (title) }
            @if bars.is_empty() { p.note { "None" } }
            dl {
                @for (label, number, class) in &bars {
                    div class=(class) {
                        dt title=(label) { (label) }
                        dd { (thousands(*number)) }
                        dd.bar aria-hidden="true" {
                            @let percent = number * 100 / longest;
                            @if *number > 0 { span style={ "width:" (percent) "%" } {} }
                        }
                    }
                }
            }
        }
    }
}

fn findings(groups: &[Vec<&Diagnostic>]) -> Markup {
    html! {
        h2 { "Findings" }
        noscript { p.note { "Turn on JavaScript to see each finding under its rule." } }
        form #filters role="search" {
            input #search type="search" aria-label="Search the findings"
                placeholder="Search by URL, file or message (press /)";
            @for severity in groups.iter().map(|group| group[0].severity).dedup() {
                label { input type="checkbox" value=(severity) checked; " " (severity) "s" }
            }
            output #status aria-live="polite" {}
        }
        @for (index, group) in groups.iter().enumerate() {
            @let (first, rule) = (group[0], rules::named(group[0].rule));
            details class={ "rule " (first.severity) } data-rule=(first.rule)
                data-severity=(first.severity) open[index == 0] {
                summary {
                    span.badge { (first.severity) } " " span.name { (first.rule) } " "
                    span.total { (count(group.len(), "finding")) }
                    span.about { (prose(&rule.map(rules::Rule::summary).unwrap_or_default())) }
                }
                p.why { (prose(&rule.map(rules::Rule::reason).unwrap_or_default())) }
                ol {}
                button type="button" hidden { "Show more" }
            }
        }
    }
}

/// Text in which backticks mark code.
fn prose(text: &str) -> Markup {
    let fence = if text.contains("``") { "``" } else { "`" };
    html! {
        @for (index, part) in text.split(fence).enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
