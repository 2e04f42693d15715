mod advice;
mod broken_alternate;
mod broken_redirect;
mod catch_all_page;
mod conflicting_canonicals;
mod contradicted_hreflang;
mod doubled_base_path;
pub(super) mod dropped_base_path;
mod empty_page;
mod endless_link;
mod failing_page;
mod foreign_canonicals;
mod identical_pages;
mod invalid_host_file;
mod missing_media;
mod missing_page;
mod missing_stylesheet;
mod most_pages_unlisted;
mod noindex_page;
mod noindex_site;
mod non_canonical_page;
mod omitted_page;
mod orphan_page;
mod protected_page;
mod redirected_page;
mod sitemap_as_page;
mod small_thumbnail;
mod soft_404;
mod unindexable_site;
mod unlisted_page;

pub const RULES: &[super::Rule] = &[
    broken_alternate::RULE,
    broken_redirect::RULE,
    catch_all_page::RULE,
    conflicting_canonicals::RULE,
    contradicted_hreflang::RULE,
    doubled_base_path::RULE,
    dropped_base_path::RULE,
    empty_page::RULE,
    endless_link::RULE,
    failing_page::RULE,
    foreign_canonicals::RULE,
    identical_pages::RULE,
    invalid_host_file::RULE,
    missing_media::RULE,
    missing_page::RULE,
    missing_stylesheet::RULE,
    most_pages_unlisted::RULE,
    noindex_page::RULE,
    noindex_site::RULE,
    non_canonical_page::RULE,
    omitted_page::RULE,
    orphan_page::RULE,
    protected_page::RULE,
    redirected_page::RULE,
    sitemap_as_page::RULE,
    small_thumbnail::RULE,
    soft_404::RULE,
    unindexable_site::RULE,
    unlisted_page::RULE,
];
