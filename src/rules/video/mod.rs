mod capitalized_video_flag;
mod doubtful_video_restriction;
mod expired_video;
mod foreign_uploader;
mod invalid_video_value;
mod missing_video_location;
mod players;
mod too_many_video_tags;
mod unsupported_thumbnail_format;
mod unsupported_video_format;
mod video_same_as_page;
mod video_title_too_long;
mod watch_page_as_player;
mod words;

pub const RULES: &[super::Rule] = &[
    capitalized_video_flag::RULE,
    doubtful_video_restriction::RULE,
    expired_video::RULE,
    foreign_uploader::RULE,
    invalid_video_value::RULE,
    missing_video_location::RULE,
    too_many_video_tags::RULE,
    unsupported_thumbnail_format::RULE,
    unsupported_video_format::RULE,
    video_same_as_page::RULE,
    video_title_too_long::RULE,
    watch_page_as_player::RULE,
];
