use crate::rules::prelude::*;
use crate::value::{spelling, url::Problem};

pub const RULE: Rule = Rule::error("unsupported-scheme", &[Check::Node(Kind::URLS, check)])
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddUrl))
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/url/unsupported-scheme.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(fault) = node.url_fault().filter(|fault| fault.problem == Problem::Scheme) else {
        return;
    };
    let scheme = fault.span.of(node.text());
    let help = match spelling::closest(scheme, ["http", "https"]) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if scheme == "data" => {
            "list the file's own URL: this is often a placeholder for lazy loading".to_owned()
        }
        None => "list only `https` and `http` URLs".to_owned(),
    };
    findings
        .add(
            node.span_of(fault.span),
            format!("crawlers do not fetch the scheme {}", quote(scheme)),
            help,
        )
        .group_by(scheme);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["HTTPS://www.example.com/", "ftp://www.example.com/"])
        .fail(&["mailto:a@example.com", "htps://www.example.com/", "file:///a/b.html"]);
}
