use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("url-too-long", &[Check::Node(Kind::LOCS, check)])
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddUrl))
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/url/url-too-long.md"));

const MOST_CHARACTERS: usize = 2047;

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(url) = node.url()
        && url.text.len() > MOST_CHARACTERS
        && let length @ 2048.. = url.text.chars().count()
    {
        let message = format!(
            "the URL has {}, over the limit of {}",
            count(length, "character"),
            thousands(MOST_CHARACTERS)
        );
        findings.add(
            node.value_span(),
            message,
            "shorten it, or leave the page out; look for a part that repeats",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["https://www.example.com/{a * 2023}"])
        .fail(&["https://www.example.com/{a * 2024}"]);
}
