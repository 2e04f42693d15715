use crate::rules::prelude::*;
use crate::value::date::{DAY, Precision};

pub const RULE: Rule = Rule::warning(
    "future-date",
    &[Check::Node(&[Kind::LastMod, Kind::VideoDate, Kind::NewsDate], check)],
)
.only_if(|chunk, file| chunk.summary.latest > file.context.policy.now)
.page(include_str!("../../../rules/date/future-date.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    if node.date().is_some_and(|date| {
        date.timestamp > file.context.policy.now + DAY && date.precision >= Precision::Day
    }) {
        if super::calendar::report(node, findings) {
            return;
        }
        let help = "give the date of the last real change; look for a scheduled post, a swapped \
                    day and month, or a wrong clock";
        findings.add(node.value_span(), format!("{} is in the future", node.quoted()), help);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<lastmod>{}</lastmod>")
        .pass(&["2026-12-27T00:00:00Z", "2026-12-27T01:00:00+01:00"])
        .fail(&["2568-01-17", "2026-12-27T00:00:01Z", "2027-01-01"]);
}
