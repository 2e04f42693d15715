use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("empty-news-sitemap", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/news/empty-news-sitemap.md"));

fn check(file: &File, findings: &mut Findings) {
    if file.document.is_plainly_empty() && file.is_for_news() {
        findings.add(
            file.document.root_span(),
            "the news sitemap lists nothing",
            "this is harmless if nothing was published in the last two days; otherwise check the \
             generator",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&[
            "/sitemap-newsletter.xml <urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'/>",
        ])
        .fail(&["/news-sitemap.xml <urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'/>"]);
}
