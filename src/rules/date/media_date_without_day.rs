use crate::rules::prelude::*;
use crate::value::date::Precision;

pub const RULE: Rule = Rule::error(
    "media-date-without-day",
    &[Check::Node(&[Kind::VideoDate, Kind::ExpirationDate, Kind::NewsDate], check)],
)
.only_if(|chunk, _| chunk.summary.has(Anomaly::OddDate))
.page(include_str!("../../../rules/date/media-date-without-day.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.date().is_some_and(|date| date.precision < Precision::Day) {
        findings.add(
            node.value_span(),
            format!("{} needs a day, and is only {}", node.name(), node.quoted()),
            "write the full date, best with its time and zone",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<news:publication_date>{}</news:publication_date>")
        .pass(&["2026-12-25"])
        .fail(&["2026-12"]);
}
