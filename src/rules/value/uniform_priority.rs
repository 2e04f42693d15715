use super::uniform;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("uniform-priority", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/value/uniform-priority.md"));

fn check(file: &File, findings: &mut Findings) {
    if let Some(first) = uniform::priority(file)
        .filter(|node| node.decimal().is_some_and(|value| !value.is_within(1, u64::MAX)))
    {
        findings.add_about_file(
            first.value_span(),
            format!("every URL has the priority {}", first.quoted()),
            "vary it, or leave it out: only differences mean anything",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&[
            "<priority>0.5</priority> <!-- 4 entries -->",
            "<priority>0.{n}</priority> <!-- 5 entries -->",
        ])
        .fail(&["<priority>0.5</priority> <!-- 5 entries -->"]);
}
