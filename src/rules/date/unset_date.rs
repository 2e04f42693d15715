use crate::rules::prelude::*;
use crate::value::date::{DAY, Precision};

pub const RULE: Rule = Rule::warning("unset-date", &[Check::Node(Kind::DATES, check)])
    .fix(Safety::Unsafe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddDate))
    .page(include_str!("../../../rules/date/unset-date.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.date().is_some_and(|date| {
        (-DAY..DAY).contains(&date.timestamp) && date.precision >= Precision::Day
    }) {
        super::unset::report(
            node,
            format!("{} is what a timestamp of zero looks like", node.quoted()),
            findings,
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<lastmod>{}</lastmod>")
        .pass(&["1970-01-02", "1970"])
        .fail(&["1970-01-01T23:59:59Z", "1969-12-31T19:00:00-05:00"]);
}
