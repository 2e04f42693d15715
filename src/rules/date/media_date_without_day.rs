use super::missing_day::check;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error(
    "media-date-without-day",
    &[Check::Node(&[Kind::VideoDate, Kind::ExpirationDate, Kind::NewsDate], check)],
)
.only_if(|chunk, _| chunk.summary.has(Anomaly::OddDate))
.page(include_str!("../../../rules/date/media-date-without-day.md"));

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<news:publication_date>{}</news:publication_date>")
        .pass(&["2026-12-25"])
        .fail(&["2026-12"]);
}
