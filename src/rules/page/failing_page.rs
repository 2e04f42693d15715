use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("failing-page", &[Check::Observed(Kind::PAGES, check)])
    .page(include_str!("../../../rules/page/failing-page.md"));

fn check(node: Node, seen: &Observation, _: &File, findings: &mut Findings) {
    if let Some(miss) = seen.own().miss().filter(|miss| miss.is_failure()) {
        findings.add(
            node.value_span(),
            format!("the page {} fails: {}", node.quoted(), miss.cause),
            "look in the server's log; if it was only overloaded, lower `--max-concurrency`",
        );
    }
}
