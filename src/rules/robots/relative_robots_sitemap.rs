use crate::rules::prelude::*;
use crate::value::url::Problem;

pub const RULE: Rule =
    Rule::error("relative-robots-sitemap", &[Check::Node(&[Kind::RobotsLoc], check)])
        .page(include_str!("../../../rules/robots/relative-robots-sitemap.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    // A `Sitemap:` line need not be percent-encoded.
    if node.reading() == Reading::Empty
        || node.url_fault().is_some_and(|fault| fault.problem != Problem::Character)
    {
        let message = format!(
            "`Sitemap:` needs an absolute URL, not {}",
            if node.text().is_empty() { "nothing".to_owned() } else { node.quoted() }
        );
        findings.add(
            node.value_span(),
            message,
            "write it in full, as in `Sitemap: https://www.example.com/sitemap.xml`",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("robots.txt")
        .pass(&["Sitemap: ~/sitemap.xml # all"])
        .fail(&["Sitemap: /sitemap.xml"]);
}
