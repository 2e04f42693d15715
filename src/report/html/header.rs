//! The verdict, and all that it does and does not rest on.

use itertools::Itertools;
use maud::{Markup, html};

use super::prose::prose;
use crate::diagnostic::{Diagnostic, Report};
use crate::report::summary;
use crate::source::{count, printable, thousands};
use crate::value::date;

const MOST_NOT_CHECKED: usize = 2000;
const MOST_SITES: usize = 3;

pub fn title(report: &Report) -> String {
    let mut names = report.run_info.sites.iter().map(String::as_str).take(MOST_SITES).collect_vec();
    if names.is_empty() {
        names.extend(report.files.first().map(|file| &*file.path));
    }
    if names.is_empty() {
        "Sitemap report".into()
    } else {
        format!("Sitemap report for {}", printable(&names.join(", ")))
    }
}

fn verdict(report: &Report) -> (&'static str, &'static str) {
    let summary = &report.summary;
    match (summary.errors, summary.warnings) {
        (1.., _) => ("error", "The sitemap has errors to fix"),
        _ if summary.files == 0 => ("warning", "No sitemap could be checked"),
        _ if !summary.complete => ("warning", "The check is incomplete"),
        (_, 1..) => ("warning", "The sitemap works, but needs a look"),
        _ if !report.run_info.rules_off.is_empty() => {
            ("hint", "The rules that were on found nothing")
        }
        _ if summary.suppressed > 0 => ("clean", "The sitemap has no new problems"),
        _ => ("clean", "The sitemap is in good order"),
    }
}

pub fn header(report: &Report, left_out: usize) -> Markup {
    let ((class, verdict), summary) = (verdict(report), &report.summary);
    let affected = report.diagnostics.iter().filter_map(Diagnostic::url).unique().count();
    let (rules_off, unchecked) = (&report.run_info.rules_off, &summary.not_checked);
    let pages = match summary.pages {
        0 => "The pages themselves were not checked, only the sitemaps that list them.",
        _ if report.run_info.is_sampled => "Only a sample of the pages was checked.",
        _ => "",
    };
    html! {
        header class={ "verdict " (class) } {
            p.eyebrow { (title(report)) " · " (date::in_words(report.run_info.now)) }
            h1 { (verdict) }
            p {
                (summary::scope(summary)) ": " strong { (summary::counts(report)) }
                @if affected > 0 { ", affecting " (count(affected, "URL")) } "."
            }
            @if let Some(first) = report.causes.all.first().map(|cause| &report.diagnostics[cause.example]) {
                div.first {
                    p { strong { "Fix first: " } (prose(&printable(&first.message))) }
                    p { "What to do: " (prose(&printable(&first.help))) }
                }
            }
            @for failure in summary::failures(report) { p { "The check failed: " (failure) } }
            @if !pages.is_empty() { p.note { (pages) } }
            @for note in summary::assumed(summary).chain(summary::accepted(summary)) { p.note { (printable(&note)) } }
            @if left_out > 0 {
                p.note {
                    "To keep this page small, " (count(left_out, "finding"))
                    " are counted but not listed or searched. A CSV report has them all."
                }
            }
            @if !rules_off.is_empty() {
                details.note {
                    summary { "Rules that were off: " (rules_off.len()) }
                    p { (rules_off.iter().join(", ")) }
                }
            }
            @if !unchecked.is_empty() {
                details.note open[unchecked.len() <= 5] {
                    summary { "Not checked: " (thousands(unchecked.len())) }
                    @for item in unchecked.iter().take(MOST_NOT_CHECKED) { p { (summary::gap(item)) } }
                    @if unchecked.len() > MOST_NOT_CHECKED { p { "A CSV report has the rest." } }
                }
            }
        }
    }
}
