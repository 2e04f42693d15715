use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("ignored-field", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/value/ignored-field.md"));

fn check(file: &File, findings: &mut Findings) {
    let is_ignored = |node: &Node| {
        node.kind() == Kind::ChangeFreq
            || (node.kind() == Kind::Priority && !file.context.has_engine(Engine::Yandex))
    };
    if let Some(first) = file.document.nodes().find(is_ignored) {
        findings.add_about_file(
            first.name_span(),
            format!("Google and Bing ignore {}", first.name()),
            "keep `lastmod` accurate instead; Yandex does order its crawl by `priority`",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .config("engines = ['yandex']")
        .pass(&["<priority>0.5</priority>"])
        .fail(&["<changefreq>daily</changefreq>"]);
}
