use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("failing-page", &[Check::Observed(Kind::PAGES, check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/failing-page.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if let Some(error) = seen.first_record().error().filter(|error| error.is_failure()) {
        let help = match error.kind {
            FetchErrorKind::TimedOut => {
                "make it answer sooner; if the server is only slow here, raise `--timeout`"
            }
            _ => "look in the server's log; if it was only overloaded, lower `--max-concurrency`",
        };
        findings
            .add(
                node.value_span(),
                format!("the page {} fails: {}", node.quoted(), error.cause),
                help,
            )
            .group_by((error.kind, error.status));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls / /a | / Home")
        .pass(&["/a 404", "/a 429"])
        .fail(&["/a 500", "/a timeout"]);
}
