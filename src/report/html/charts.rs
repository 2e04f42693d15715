//! The charts that no filter changes.

use itertools::Itertools;
use maud::{Markup, html};

use crate::diagnostic::{FileRead, Report};
use crate::model::limits::{PROTOCOL_BYTES, PROTOCOL_ENTRIES};
use crate::source::{printable, thousands};

const MOST_FILES: usize = 7;

pub fn about_the_files(report: &Report) -> Markup {
    let fullness = |file: &FileRead| {
        (file.entries * 100 / PROTOCOL_ENTRIES).max(file.bytes / (PROTOCOL_BYTES / 100))
    };
    let fullest = report
        .files
        .iter()
        .sorted_by_key(|file| std::cmp::Reverse((fullness(file), file.entries)))
        .take(MOST_FILES);
    let near_limit = |file: &FileRead| {
        let class = match fullness(file) {
            _ if file.entries > PROTOCOL_ENTRIES || file.bytes > PROTOCOL_BYTES => "error",
            90.. => "warning",
            _ => "",
        };
        bar(
            &printable(&file.path),
            &format!(
                "{} · {:.1} MB",
                thousands(file.entries),
                file.bytes as f64 / f64::from(1 << 20)
            ),
            fullness(file),
            class,
        )
    };
    let commonest = report.ages.into_iter().max().unwrap_or_default().max(1);
    html! {
        div.charts {
            section.chart {
                h2 { "The fullest files" }
                p.note { "A file may have 50,000 entries and 50 MB." }
                ul { @for file in fullest { (near_limit(file)) } }
            }
            section.chart {
                h2 { "URLs by age of lastmod" }
                ul {
                    @for ((label, _), urls) in Report::AGES.iter().zip(report.ages) {
                        (bar(label, &thousands(urls), urls * 100 / commonest, ""))
                    }
                }
            }
        }
    }
}

fn bar(label: &str, figure: &str, percent: usize, class: &str) -> Markup {
    html! {
        li class={ "row " (class) } {
            span { (label) }
            span.figure { (figure) }
            span.bar aria-hidden="true" { span style={ "width:" (percent.min(100)) "%" } {} }
        }
    }
}
