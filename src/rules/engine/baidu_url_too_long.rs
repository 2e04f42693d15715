use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("baidu-url-too-long", &[Check::Node(Kind::PAGES, check)])
    .only_for_engines(&[Engine::Baidu])
    .page(include_str!("../../../rules/engine/baidu-url-too-long.md"));

const MOST_BYTES: usize = 256;

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(url) = node.url().filter(|url| url.text.len() > MOST_BYTES) {
        findings.add(
            node.value_span(),
            format!(
                "the URL has {}, over Baidu's limit of {MOST_BYTES}",
                count(url.text.len(), "byte")
            ),
            "shorten it; each encoded Chinese character takes nine bytes",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .config("engines = ['baidu']")
        .pass(&["https://www.example.com/{a * 232}"])
        .fail(&["https://www.example.com/{a * 233}"]);
}
