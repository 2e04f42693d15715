mod blocked_sitemap;
mod blocked_url;
mod missing_robots_sitemap;
mod relative_robots_sitemap;
mod unreadable_robots;

pub const RULES: &[super::Rule] = &[
    blocked_sitemap::RULE,
    blocked_url::RULE,
    missing_robots_sitemap::RULE,
    relative_robots_sitemap::RULE,
    unreadable_robots::RULE,
];
