//! A date of only a year or a month: a warning in `lastmod`, and an error in news and video.

use crate::rules::prelude::*;
use crate::value::date::Precision;

pub fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.date().is_none_or(|date| date.precision >= Precision::Day) {
        return;
    }
    let (message, help) = match node.kind() {
        Kind::LastMod => {
            (format!("{} has no day", node.quoted()), "write the full date, as in `2024-05-06`")
        }
        _ => (
            format!("{} needs a day, and is only {}", node.name(), node.quoted()),
            "write the full date, best with its time and zone",
        ),
    };
    findings.add(node.value_span(), message, help);
}
