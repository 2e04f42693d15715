use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("yandex-ignored-extension", &[Check::Sitemap(check)])
    .only_for_engines(&[Engine::Yandex])
    .page(include_str!("../../../rules/engine/yandex-ignored-extension.md"));

const IGNORED: [(Kind, &str); 3] = [
    (Kind::Alternate, "put hreflang links in each page's HTML as well"),
    (Kind::Video, "describe videos with markup on the page as well"),
    (Kind::News, "keep it for Google, and expect a warning about an unknown tag"),
];

fn check(file: &File, findings: &mut Findings) {
    for (kind, help) in IGNORED {
        if let Some(first) = file.document.all(kind).next() {
            findings.add_about_file(
                first.name_span(),
                format!("Yandex may skip {} in a sitemap", first.name()),
                help,
            );
        }
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .config("engines = ['yandex']")
        .pass(&["<image:image><image:loc>https://www.example.com/a.png</image:loc></image:image>"])
        .fail(&["<video:title>A</video:title>"]);
}
