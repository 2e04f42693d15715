use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("undocumented-format", &[Check::Sitemap(check)])
    .only_for_engines(&[Engine::Google, Engine::Bing, Engine::Baidu])
    .page(include_str!("../../../rules/engine/undocumented-format.md"));

fn check(file: &File, findings: &mut Findings) {
    let format = file.document.format;
    for engine in &file.context.policy.engines {
        let what = match engine {
            Engine::Google if format == FileFormat::Atom03 => "Atom 0.3",
            Engine::Bing if file.document.all(Kind::MediaContent).next().is_some() => "Media RSS",
            Engine::Baidu if format.is_feed() => "feeds",
            _ => continue,
        };
        findings.add(
            file.document.root_span(),
            format!("{engine} does not list {what} among its sitemap formats"),
            "publish an XML sitemap as well",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE).in_folder("").config("engines = ['baidu']").pass(&["/sitemap.txt https://www.example.com/a"]).fail(
        &["/sitemap.xml <rss version='2.0'><channel><item><link>https://www.example.com/a</link></item></channel></rss>"],
    );
}
