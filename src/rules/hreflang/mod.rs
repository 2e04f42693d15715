mod conflicting_hreflang;
mod hreflang_with_media;
mod ignored_hreflang_region;
mod invalid_hreflang;
mod invalid_link_rel;
mod missing_hreflang_fallback;
mod missing_return_link;
mod missing_self_link;
pub(super) mod page_links;
mod shared_hreflang_fallback;
mod unlisted_alternate;

pub const RULES: &[super::Rule] = &[
    conflicting_hreflang::RULE,
    hreflang_with_media::RULE,
    ignored_hreflang_region::RULE,
    invalid_hreflang::RULE,
    invalid_link_rel::RULE,
    missing_hreflang_fallback::RULE,
    missing_return_link::RULE,
    missing_self_link::RULE,
    shared_hreflang_fallback::RULE,
    unlisted_alternate::RULE,
];
