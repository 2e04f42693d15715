use crate::rules::prelude::*;
use crate::value::date::Problem;

pub const RULE: Rule = Rule::error("date-without-zone", &[Check::Node(Kind::DATES, check)])
    .fix(Safety::Unsafe)
    .page(include_str!("../../../rules/date/date-without-zone.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(fault) = node.date_fault().filter(|fault| fault.problem == Problem::NoZone) {
        findings
            .add(
                node.span_of(fault.span),
                format!("{} has a time but no zone", node.quoted()),
                "add `Z` or an offset such as `+01:00`, or give the date alone",
            )
            .fix(Safety::Unsafe, node.edit(fault.span.start() - "T".len()..fault.span.end(), ""));
    }
}
