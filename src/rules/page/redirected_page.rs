use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("redirected-page", &[Check::Observed(Kind::PAGES, check)])
    .page(include_str!("../../../rules/page/redirected-page.md"));

fn check(node: Node, seen: &Observation, _: &File, findings: &mut Findings) {
    if let Some(hop) = seen.own().hop() {
        findings.add(
            node.value_span(),
            format!("{} redirects to {}", node.quoted(), quote(hop.location.as_str())),
            "list the URL that it leads to",
        );
    }
}
