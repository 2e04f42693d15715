mod forbidden_url;
mod missing_required_url;
mod too_few_urls;
mod unread;

pub const RULES: &[super::Rule] =
    &[forbidden_url::RULE, missing_required_url::RULE, too_few_urls::RULE];
