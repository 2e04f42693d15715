mod failing_page;
mod missing_page;
mod noindex_page;
mod non_canonical_page;
mod redirected_page;
mod small_thumbnail;
mod unlisted_page;

pub const RULES: &[super::Rule] = &[
    failing_page::RULE,
    missing_page::RULE,
    noindex_page::RULE,
    non_canonical_page::RULE,
    redirected_page::RULE,
    small_thumbnail::RULE,
    unlisted_page::RULE,
];
