use crate::rules::prelude::*;
use crate::value::date::Precision;

pub const RULE: Rule = Rule::warning("date-without-day", &[Check::Node(&[Kind::LastMod], check)])
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddDate))
    .page(include_str!("../../../rules/date/date-without-day.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.date().is_some_and(|date| date.precision < Precision::Day) {
        findings.add(
            node.value_span(),
            format!("{} has no day", node.quoted()),
            "write the full date, as in `2024-05-06`",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<lastmod>{}</lastmod>")
        .pass(&["2024-05-06"])
        .fail(&["2024", "2024-05"]);
}
