use super::missing_day::check;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("date-without-day", &[Check::Node(&[Kind::LastMod], check)])
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddDate))
    .page(include_str!("../../../rules/date/date-without-day.md"));

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<lastmod>{}</lastmod>")
        .pass(&["2024-05-06"])
        .fail(&["2024", "2024-05"]);
}
