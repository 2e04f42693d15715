use crate::rules::prelude::*;
use crate::value::date::Precision;

pub const RULE: Rule = Rule::hint("date-without-seconds", &[Check::Node(Kind::DATES, check)])
    .fix(Safety::Safe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddDate))
    .page(include_str!("../../../rules/date/date-without-seconds.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.date().is_some_and(|date| date.precision == Precision::Minute) {
        let end = "YYYY-MM-DDThh:mm".len();
        findings
            .add(
                node.value_span(),
                format!("{} has no seconds", node.quoted()),
                "add `:00`, so that a schema check passes too",
            )
            .fix(Safety::Safe, node.edit(end..end, ":00"));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<lastmod>{}</lastmod>")
        .pass(&["2024-05-06T07:08:00Z"])
        .fail(&["2024-05-06T07:08Z", "2024-05-06T07:08+01:00"]);
}
