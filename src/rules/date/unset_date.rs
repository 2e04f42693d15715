use crate::rules::prelude::*;
use crate::value::date::{DAY, Precision};

pub const RULE: Rule = Rule::warning("unset-date", &[Check::Node(Kind::DATES, check)])
    .page(include_str!("../../../rules/date/unset-date.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.date().is_some_and(|date| {
        (-DAY..DAY).contains(&date.timestamp) && date.precision >= Precision::Day
    }) {
        findings.add(
            node.value_span(),
            format!("{} is what a missing timestamp looks like", node.quoted()),
            "leave the element out when the date is unknown",
        );
    }
}
