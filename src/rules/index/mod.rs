mod child_outside_directory;
mod doubtful_missing_sitemap;
mod missing_sitemap;
mod nested_index;
mod stale_index_lastmod;
mod too_many_indexes;
mod too_many_sitemaps;
mod unindexed_shards;
mod unnamed_shard;
mod unreadable_sitemap;

pub const RULES: &[super::Rule] = &[
    child_outside_directory::RULE,
    doubtful_missing_sitemap::RULE,
    missing_sitemap::RULE,
    nested_index::RULE,
    stale_index_lastmod::RULE,
    too_many_indexes::RULE,
    too_many_sitemaps::RULE,
    unindexed_shards::RULE,
    unnamed_shard::RULE,
    unreadable_sitemap::RULE,
];
