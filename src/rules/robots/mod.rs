pub(super) mod blocked_sitemap;
mod blocked_url;
mod glued_robots_line;
mod missing_robots_sitemap;
mod misspelled_robots_key;
mod relative_robots_sitemap;
mod unreadable_robots;

pub const RULES: &[super::Rule] = &[
    blocked_sitemap::RULE,
    blocked_url::RULE,
    glued_robots_line::RULE,
    missing_robots_sitemap::RULE,
    misspelled_robots_key::RULE,
    relative_robots_sitemap::RULE,
    unreadable_robots::RULE,
];
