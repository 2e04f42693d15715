use crate::rules::prelude::*;
use crate::value::date::{DAY, Precision};

pub const RULE: Rule = Rule::warning("date-before-1970", &[Check::Node(Kind::DATES, check)])
    .stricter(Engine::Google, Severity::Error)
    .fix(Safety::Unsafe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddDate))
    .page(include_str!("../../../rules/date/date-before-1970.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    // The last day of 1969 is the zero timestamp west of Greenwich, which `unset-date` reports.
    if node.date().is_some_and(|date| date.timestamp < -DAY && date.precision >= Precision::Day) {
        // .NET, Go and Python write the first day of year 1 for no date.
        if node.text().starts_with("0001-01-01") {
            return super::unset::report(
                node,
                format!("{} is a date that was never set", node.quoted()),
                findings,
            );
        }
        if super::calendar::report(node, findings) {
            return;
        }
        findings.add(
            node.value_span(),
            format!("{} is before 1970", node.quoted()),
            "give the date on which the page last changed, or leave the element out",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<lastmod>{}</lastmod>")
        .pass(&["1970-01-01", "1969-12-31", "1969"])
        .fail(&["1403-11-05", "1969-12-30", "0001-01-01T00:00:00Z"]);
}
