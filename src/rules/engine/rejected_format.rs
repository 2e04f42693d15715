use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("rejected-format", &[Check::Sitemap(check)])
    .only_for_engines(&[Engine::Yandex, Engine::Baidu])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/engine/rejected-format.md"));

fn check(file: &File, findings: &mut Findings) {
    let span = file.document.root_span();
    let format = file.document.format;
    if format.is_feed() && file.context.has_engine(Engine::Yandex) {
        findings.add(
            span,
            "Yandex does not take a feed as a sitemap",
            "give Yandex an XML or text sitemap",
        );
    }
    if format == FileFormat::Index && file.context.has_engine(Engine::Baidu) {
        findings.add(
            span,
            "Baidu does not process index files",
            "submit each sitemap to Baidu on its own",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .config("engines = ['yandex', 'baidu']")
        .pass(&["/sitemap.txt https://www.example.com/a"])
        .fail(&[
            "/sitemap.xml <rss \
             version='2.0'><channel><item><link>https://www.example.com/a</link></item></channel></rss>",
            "/sitemap.xml index /a.xml",
        ]);
}
