mod across_files;
mod dot_segment;
mod double_escaped_url;
mod double_slash;
mod doubled_origin;
pub(super) mod duplicate_url;
mod editing;
mod empty_query;
mod ftp_url;
mod illegal_url_character;
mod leftover;
pub(super) mod listed_index_file;
mod malformed_url;
mod near_duplicate_url;
pub(super) mod not_a_page;
mod proxy;
mod relative_url;
mod session_id;
mod template_leftover;
mod tracking_parameter;
mod trailing_slash;
mod unencoded_bracket;
mod unencoded_non_ascii;
mod unsupported_scheme;
mod url_credentials;
mod url_fragment;
pub(super) mod url_too_long;
mod url_too_short;

pub const RULES: &[super::Rule] = &[
    dot_segment::RULE,
    double_escaped_url::RULE,
    double_slash::RULE,
    doubled_origin::RULE,
    duplicate_url::RULE,
    empty_query::RULE,
    ftp_url::RULE,
    illegal_url_character::RULE,
    listed_index_file::RULE,
    malformed_url::RULE,
    near_duplicate_url::RULE,
    not_a_page::RULE,
    relative_url::RULE,
    session_id::RULE,
    template_leftover::RULE,
    tracking_parameter::RULE,
    trailing_slash::RULE,
    unencoded_bracket::RULE,
    unencoded_non_ascii::RULE,
    unsupported_scheme::RULE,
    url_credentials::RULE,
    url_fragment::RULE,
    url_too_long::RULE,
    url_too_short::RULE,
];
