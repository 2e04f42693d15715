use super::uniform;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("inflated-priority", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/value/inflated-priority.md"));

fn check(file: &File, findings: &mut Findings) {
    if let Some(first) = uniform::priority(file)
        .filter(|node| node.decimal().is_some_and(|value| value.is_within(1, 1)))
    {
        let help = "keep 1.0 for the few pages that matter most, or leave priority out: it does \
                    not raise a site against others";
        findings.add_about_file(first.value_span(), "every URL has the highest priority", help);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&[
            "<priority>1</priority> <!-- 4 entries -->",
            "<priority>0.9</priority> <!-- 5 entries -->",
        ])
        .fail(&["<priority>1.0</priority> <!-- 5 entries -->"]);
}
