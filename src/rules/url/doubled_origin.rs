use crate::rules::prelude::*;
use crate::value::url::Problem;

pub const RULE: Rule = Rule::error("doubled-origin", &[Check::Node(Kind::URLS, check)])
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddUrl))
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/url/doubled-origin.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(fault) = node.url_fault().filter(|fault| fault.problem == Problem::DoubledOrigin) {
        let help = "the generator adds the site's address to a URL that is absolute already; give \
                    it paths, or a host without a scheme";
        findings
            .add(node.span_of(fault.span), format!("{} starts twice", node.quoted()), help)
            .label("one start too many");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://www.example.com/?to=https://a.test/", "https://www.example.com/https"])
        .fail(&[
            "https://www.example.com/https://www.example.com/a",
            "https://www.example.comhttps://www.example.com/a",
        ]);
}
