use crate::rules::prelude::*;
use crate::value::date::{DAY, Precision};

pub const RULE: Rule = Rule::warning("date-before-1970", &[Check::Node(Kind::DATES, check)])
    .stricter(Engine::Google, Severity::Error)
    .page(include_str!("../../../rules/date/date-before-1970.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    // The last day of 1969 is the zero timestamp west of Greenwich, which `unset-date` reports.
    if node.date().is_some_and(|date| date.timestamp < -DAY && date.precision >= Precision::Day) {
        findings.add(
            node.value_span(),
            format!("{} is before 1970", node.quoted()),
            "give the date on which the page last changed, or leave the element out",
        );
    }
}
