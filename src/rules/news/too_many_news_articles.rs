use crate::model::limits::ARTICLES_IN_FILE;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("too-many-news-articles", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/news/too-many-news-articles.md"));

fn check(file: &File, findings: &mut Findings) {
    let mut articles = file.document.all(Kind::News);
    if let Some(article) = articles.nth(ARTICLES_IN_FILE) {
        let message = format!(
            "the file lists {}, over the limit of {}",
            count(ARTICLES_IN_FILE + 1 + articles.count(), "news article"),
            thousands(ARTICLES_IN_FILE)
        );
        findings
            .add_about_file(
                article.name_span(),
                message,
                "list only the last two days, and split what remains into several sitemaps",
            )
            .label("the first one too many");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<news:title>A</news:title> <!-- 1000 entries -->"])
        .fail(&["<news:title>A</news:title> <!-- 1001 entries -->"]);
}
