mod blank_line;
mod declaration;
mod doubtful_declared_encoding;
mod empty_file;
mod file_too_large;
mod gzip_mismatch;
mod invalid_encoding;
mod invalid_gzip;
mod limit_exceeded;
mod near_limit;
mod served_template;
mod too_many_urls;
mod unrendered_template;
mod wrong_declared_encoding;

pub const RULES: &[super::Rule] = &[
    blank_line::RULE,
    doubtful_declared_encoding::RULE,
    empty_file::RULE,
    file_too_large::RULE,
    gzip_mismatch::RULE,
    invalid_encoding::RULE,
    invalid_gzip::RULE,
    limit_exceeded::RULE,
    near_limit::RULE,
    served_template::RULE,
    too_many_urls::RULE,
    unrendered_template::RULE,
    wrong_declared_encoding::RULE,
];
