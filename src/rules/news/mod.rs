mod cluttered_news_text;
mod doubtful_news_language;
mod empty_news_sitemap;
mod invalid_news_language;
mod padded_news_name;
mod stale_news;
mod too_many_news_articles;

pub const RULES: &[super::Rule] = &[
    cluttered_news_text::RULE,
    doubtful_news_language::RULE,
    empty_news_sitemap::RULE,
    invalid_news_language::RULE,
    padded_news_name::RULE,
    stale_news::RULE,
    too_many_news_articles::RULE,
];
