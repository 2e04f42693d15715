use crate::rules::prelude::*;
use crate::value::url::Problem;

pub const RULE: Rule = Rule::error("malformed-url", &[Check::Node(Kind::URLS, check)])
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddUrl))
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/url/malformed-url.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(fault) = node.url_fault() else { return };
    if matches!(fault.problem, Problem::Host | Problem::Port)
        && super::proxy::report(node, findings)
    {
        return;
    }
    let written = fault.span.of(node.text());
    let port = &written[..written.bytes().take_while(u8::is_ascii_digit).count()];
    if fault.problem == Problem::Port && port.parse::<u16>().is_ok() {
        let help = format!(
            "put a slash after `:{port}`: the generator joins its site URL and the path without \
             one"
        );
        findings
            .add(
                node.span_of(fault.span),
                format!("{} lacks a slash between its port and its path", node.quoted()),
                help,
            )
            .label("the path is glued to the port");
        return;
    }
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

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://www.example.com:65535/", "https://[2001:db8::1]/"])
        .fail(&[
            "https://a.org,a.org/a",
            "https://a.org:443, a.org:443/",
            "https://www.a,org/",
            "https:/www.example.com/",
            "https:///a",
            "https://www.example.com:65536/",
            "https://www.example.com:8080about",
            "https://www.exa mple.com/",
        ]);
}
