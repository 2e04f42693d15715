//! One page that works offline, for someone who never saw the command. The findings are embedded as
//! JSON, and a script shows a few at a time.

mod affected;
mod charts;
mod data;
mod header;
mod prose;

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::summary;
use crate::diagnostic::{Cause, Report};
use crate::rules::{self, Rule};
use crate::source::{count, printable, thousands};
use data::Data;
use prose::prose;

/// How many findings of each cause come with their line of the file.
pub const EXCERPTS: usize = 50;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// The files are joined into one module, so each uses those before it without importing them.
const SCRIPT: &str =
    concat!(include_str!("data.js"), include_str!("lookup.js"), include_str!("report.js"));
const FACETS: [(&str, &str); 4] =
    [("severity", "Severity"), ("rule", "Rule"), ("section", "Section"), ("file", "File")];

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let data = Data::of(report);
    let head = html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        title { (header::title(report)) ": " (summary::counts(report)) }
        style { (PreEscaped(include_str!("report.css"))) }
    };
    let main = html! {
        main {
            (header::header(report, data.left_out()))
            @if report.diagnostics.is_empty() { (lookup()) } @else { (findings(report)) }
            (charts::about_the_files(report))
            footer { "Made by sitemaplint " (env!("CARGO_PKG_VERSION")) }
        }
    };
    write!(out, r#"{}<html lang="en"><head>{}</head><body>{}"#, DOCTYPE.0, head.0, main.0)?;
    write!(out, r#"<script type="application/json" id="data">"#)?;
    super::json::write_line(&data, out)?;
    writeln!(out, r#"</script><script type="module">{SCRIPT}</script></body></html>"#)
}

fn lookup() -> Markup {
    html! {
        h2 { label for="lookup" { "Is a page listed?" } }
        input #lookup type="search" placeholder="Paste its URL" autocomplete="off";
        p #active aria-live="polite" {}
    }
}

/// The filters come before everything that they change, so that they do not move while in use.
fn findings(report: &Report) -> Markup {
    html! {
        h2 { "What to fix, the worst first" }
        noscript { p.note { "Turn on JavaScript to see each finding under its cause." } }
        form #filters role="search" autocomplete="off" {
            input name="q" type="search" aria-label="Search the findings" placeholder="Search, or paste a URL (press /)";
            @for (facet, title) in FACETS { select name=(facet) aria-label=(title) {} }
        }
        div #results {
            p #active aria-live="polite" {}
            div.charts.live {
                @for (facet, title) in &FACETS[1..] {
                    section.chart data-facet=(facet) { h2 { "Findings by " (title.to_lowercase()) } ul {} }
                }
            }
            div.actions {
                output #status aria-live="polite" {}
                button #clear type="button" { "Clear filters" }
                button #copy type="button" { "Copy URLs" }
                button #download type="button" { "Download URLs" }
            }
            p #copied .note aria-live="polite" {}
            p #none hidden {}
            @for (index, cause) in report.causes.all.iter().enumerate() { (block(cause, index, report)) }
        }
    }
}

/// Describes a rule without the sentences about flags and settings, which the reader of a report
/// may be unable to use.
fn about(rule: &Rule) -> String {
    let text = format!("{} {}", rule.summary(), rule.reason());
    let names_setting =
        |sentence: &&str| ["`--", "`allowed-hosts`"].iter().any(|sign| sentence.contains(sign));
    text.split_inclusive(". ").filter(|sentence| !names_setting(sentence)).collect()
}

fn block(cause: &Cause, index: usize, report: &Report) -> Markup {
    let example = &report.diagnostics[cause.example];
    html! {
        details id={ "cause-" (index) } class={ "cause " (example.severity) } open[index == 0] {
            summary {
                span.heading {
                    span.badge { (example.severity) }
                    span.name { (example.rule) }
                    span.total { (count(cause.count, "finding")) }
                }
                span.message { (prose(&printable(&example.message))) }
                @if cause.count > 1 {
                    span.note.spread { (thousands(cause.count)) " like this" (summary::whereabouts(cause, report)) }
                }
            }
            p.why { strong { "What to do: " } span.advice { (prose(&printable(&example.help))) } }
            p.why.note { (prose(&rules::named(example.rule).map(about).unwrap_or_default())) }
            ol {}
            p.rest.note {}
            button type="button" hidden { "Show more" }
        }
    }
}
