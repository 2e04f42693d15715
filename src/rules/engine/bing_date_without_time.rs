use crate::rules::prelude::*;
use crate::value::date::Precision;

pub const RULE: Rule = Rule::hint("bing-date-without-time", &[Check::Sitemap(check)])
    .only_for_engines(&[Engine::Bing])
    .page(include_str!("../../../rules/engine/bing-date-without-time.md"));

fn check(file: &File, findings: &mut Findings) {
    if let Some(first) = file
        .document
        .all(Kind::LastMod)
        .find(|node| node.date().is_some_and(|date| date.precision == Precision::Day))
    {
        findings.add_about_file(
            first.value_span(),
            format!("Bing prefers a time in `lastmod`, and {} has none", first.quoted()),
            "write it as `2024-05-06T07:08:09+01:00`",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<lastmod>{}</lastmod>")
        .config("engines = ['bing']")
        .pass(&["2024-05-06T07:08:09Z"])
        .fail(&["2024-05-06"]);
}
