use crate::rules::prelude::*;
use crate::rules::structure::padding::check;

pub const RULE: Rule =
    Rule::warning("padded-changefreq", &[Check::Node(&[Kind::ChangeFreq], check)])
        .fix(Safety::Safe)
        .yields_to(&[&super::invalid_changefreq::RULE])
        .only_if(|chunk, _| chunk.summary.has(Anomaly::Padded))
        .page(include_str!("../../../rules/value/padded-changefreq.md"));

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<changefreq>{}</changefreq>")
        .pass(&["daily"])
        .fail(&["\tdaily", "daily\t"]);
}
