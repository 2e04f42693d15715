use crate::rules::prelude::*;
use crate::value::url::Problem;

pub const RULE: Rule = Rule::error("malformed-url", &[Check::OddUrl(Kind::URLS, check)])
    .page(include_str!("../../../rules/url/malformed-url.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(fault) = node.url_fault() else { return };
    let (label, help) = match fault.problem {
        Problem::Slashes => {
            ("must be `://`", "put exactly two slashes between the scheme and the host")
        }
        Problem::Host => (
            "not a host name",
            "correct the generator's site URL: a host has letters, digits and hyphens, with \
             single dots between",
        ),
        Problem::Port => ("not a port", "give a port from 0 to 65535, or none"),
        _ => return,
    };
    findings
        .add(node.span_of(fault.span), format!("{} is not a well-formed URL", node.quoted()), help)
        .label(label);
}
