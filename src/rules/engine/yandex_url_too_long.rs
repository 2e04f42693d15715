use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("yandex-url-too-long", &[Check::Node(Kind::LOCS, check)])
    .only_for_engines(&[Engine::Yandex])
    .yields_to(&[&crate::rules::url::url_too_long::RULE])
    .page(include_str!("../../../rules/engine/yandex-url-too-long.md"));

const MOST_CHARACTERS: usize = 1024;

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(url) = node.url().filter(|url| url.text.len() > MOST_CHARACTERS) else {
        return;
    };
    let length = percent_encoding::percent_decode_str(url.text).decode_utf8_lossy().chars().count();
    if length > MOST_CHARACTERS {
        let message = format!(
            "the URL has {}, over Yandex's limit of {}",
            count(length, "character"),
            thousands(MOST_CHARACTERS)
        );
        findings.add(node.value_span(), message, "shorten it, or leave the page out");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .config("engines = ['yandex']")
        .pass(&["https://www.example.com/{a * 1000}"])
        .fail(&["https://www.example.com/{a * 1001}"]);
}
