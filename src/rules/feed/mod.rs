mod invalid_feed_date;
mod invalid_media_rss;
mod missing_feed_link;

pub const RULES: &[super::Rule] =
    &[invalid_feed_date::RULE, invalid_media_rss::RULE, missing_feed_link::RULE];
