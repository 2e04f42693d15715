mod child_outside_directory;
mod missing_sitemap;
mod nested_index;
mod stale_index_lastmod;
mod too_many_indexes;
mod too_many_sitemaps;
mod unreadable_sitemap;

pub const RULES: &[super::Rule] = &[
    child_outside_directory::RULE,
    missing_sitemap::RULE,
    nested_index::RULE,
    stale_index_lastmod::RULE,
    too_many_indexes::RULE,
    too_many_sitemaps::RULE,
    unreadable_sitemap::RULE,
];
