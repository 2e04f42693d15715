use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("failing-page", &[Check::Observed(Kind::PAGES, check)])
    .page(include_str!("../../../rules/page/failing-page.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if let Some(miss) = seen.own().miss().filter(|miss| miss.is_failure()) {
        let help = match miss.kind {
            MissKind::TimedOut => {
                "make it answer sooner; if the server is only slow here, raise `--timeout`"
            }
            _ => "look in the server's log; if it was only overloaded, lower `--max-concurrency`",
        };
        findings
            .add(
                node.value_span(),
                format!("the page {} fails: {}", node.quoted(), miss.cause),
                help,
            )
            .like((miss.kind, miss.status));
    }
}
