use crate::rules::prelude::*;
use crate::value::date::Problem;

pub const RULE: Rule = Rule::error("date-without-zone", &[Check::Node(Kind::DATES, check)])
    .fix(Safety::Unsafe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddDate))
    .page(include_str!("../../../rules/date/date-without-zone.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(fault) = node.date_fault().filter(|fault| fault.problem == Problem::NoZone) {
        findings
            .add(
                node.span_of(fault.span),
                format!("{} has a time but no zone", node.quoted()),
                format!("add `Z` or an offset such as `+01:00`, or write `{}`", &node.text()[..10]),
            )
            .fix(Safety::Unsafe, node.edit(fault.span.start() - "T".len()..fault.span.end(), ""));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<lastmod>{}</lastmod>")
        .pass(&["2024-05-06", "2024-05-06T07:08:09-00:00"])
        .fail(&["2024-05-06T07:08:09", "2024-05-06T07:08:09.123"]);
}
