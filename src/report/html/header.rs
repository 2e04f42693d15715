//! The report's header: the verdict, and what was and was not checked.

use itertools::Itertools;
use maud::{Markup, html};

use super::affected;
use super::prose::prose;
use crate::diagnostic::{Cause, Gap, Harm, Report, Severity, SiteSummary};
use crate::report::summary;
use crate::source::{count, for_command_or_page, printable, thousands};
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
    let may_exclude = |cause: &Cause| {
        cause.key.harm == Harm::ExcludesPages && cause.key.severity > Severity::Hint
    };
    match (summary.errors, summary.warnings) {
        (1.., _) => ("error", "The sitemap has errors to fix"),
        _ if summary.files == 0 => ("warning", "No sitemap could be checked"),
        _ if report.run_info.gate_failure.is_some() => ("error", "The sitemap did not pass"),
        _ if report.sites.iter().any(|site| site.unindexable > 0) => {
            ("warning", "Some listed pages cannot be indexed")
        }
        _ if !summary.complete => ("warning", "The check is incomplete"),
        _ if report.causes.all.iter().any(may_exclude) => {
            ("warning", "Some listed pages may stay out of search results")
        }
        (_, 1..) => ("warning", "The sitemap needs a look"),
        _ if !report.run_info.rules_off.is_empty() => {
            ("hint", "The rules that were on found nothing")
        }
        _ if summary.suppressed > 0 => ("clean", "The sitemap has no new problems"),
        _ => ("clean", "The sitemap is in good order"),
    }
}

pub fn header(report: &Report, left_out: usize) -> Markup {
    let (class, verdict) = verdict(report);
    let affected = affected::count(report);
    html! {
        header class={ "verdict " (class) } {
            p.eyebrow { (title(report)) " · " (date::in_words(report.run_info.now)) }
            h1 { (verdict) }
            @if let Some(gate_failure) = &report.run_info.gate_failure { p { "It fails because " (gate_failure) "." } }
            p #pages { (pages(report)) }
            p {
                (summary::scope(&report.summary)) ": " strong { (summary::counts(report)) }
                @if affected > 0 { ", affecting " (count(affected, "URL")) }
                "."
            }
            @if report.sites.len() > 1 {
                ul #sites {
                    @for (site, line) in report.sites.iter().zip(summary::site_lines(report)) {
                        li { (line) @if site.pages > 0 { "; " (indexable_in_words(site.indexable, site.unindexable)) } }
                    }
                }
            }
            @if let Some(cause) = report.causes.all.first() { (fix_first(cause, report)) }
            @for failure in summary::failures(report) { p { "The check failed: " (prose(&failure)) } }
            (notes(report, left_out))
        }
    }
}

fn pages(report: &Report) -> Markup {
    let total = |of: fn(&SiteSummary) -> usize| report.sites.iter().map(of).sum();
    let unchecked = report.summary.not_checked.iter().filter(|item| item.gap == Gap::Page).count();
    html! {
        @if report.summary.pages == 0 {
            span.note { "The pages themselves were not checked, only the sitemaps that list them." }
        } @else {
            @if report.run_info.is_sampled { "Of a sample of the listed pages, " } @else { "Of the listed pages, " }
            strong { (indexable_in_words(total(|site| site.indexable), total(|site| site.unindexable))) }
            @if unchecked > 0 { ", and " (thousands(unchecked)) " could not be checked" }
            "."
        }
    }
}

fn indexable_in_words(indexable: usize, unindexable: usize) -> String {
    let verb = if indexable == 1 { "is" } else { "are" };
    format!("{} {verb} fine and {} cannot be indexed", thousands(indexable), thousands(unindexable))
}

fn fix_first(cause: &Cause, report: &Report) -> Markup {
    let example = &report.diagnostics[cause.example];
    html! {
        div.first {
            p {
                strong { "Fix first: " }
                a #first href="#cause-0" { (cause.key.rule) ", " (count(cause.count, "finding")) }
                @if cause.count > 1 { ". For example, " } @else { ": " }
                (prose(&printable(&example.message)))
            }
            p { "What to do: " (prose(&printable(&example.help))) }
        }
    }
}

fn notes(report: &Report, left_out: usize) -> Markup {
    let summary = &report.summary;
    let rules_off = &report.run_info.rules_off;
    let unchecked = &summary.not_checked;
    html! {
        @for note in summary::assumed(summary).chain(summary::accepted(summary)) { p.note { (prose(&printable(&note))) } }
        @if left_out > 0 {
            p.note {
                "To keep this page small, " (count(left_out, "finding")) " are counted but not listed or searched."
                (for_command_or_page(" A CSV report has them all.", ""))
            }
        }
        @if !rules_off.is_empty() {
            details.note { summary { "Rules that were off: " (rules_off.len()) } p { (rules_off.iter().join(", ")) } }
        }
        @if !unchecked.is_empty() {
            details.note open[unchecked.len() <= 5] {
                summary { "Not checked: " (thousands(unchecked.len())) }
                @for item in unchecked.iter().take(MOST_NOT_CHECKED) { p { (prose(&summary::gap(item))) } }
                @if unchecked.len() > MOST_NOT_CHECKED { p { "The rest are not shown." } }
            }
        }
    }
}
