mod build_time_lastmod;
mod calendar;
pub(super) mod date_before_1970;
mod date_without_day;
mod date_without_seconds;
mod date_without_zone;
mod future_date;
mod invalid_date;
mod media_date_without_day;
mod missing_day;
mod missing_lastmod;
mod needless_lastmod;
mod omitted_lastmod;
mod outdated_lastmod;
mod request_time_lastmod;
mod uniform_lastmod;
mod unset;
pub(super) mod unset_date;

pub const RULES: &[super::Rule] = &[
    build_time_lastmod::RULE,
    date_before_1970::RULE,
    date_without_day::RULE,
    date_without_seconds::RULE,
    date_without_zone::RULE,
    future_date::RULE,
    invalid_date::RULE,
    media_date_without_day::RULE,
    missing_lastmod::RULE,
    needless_lastmod::RULE,
    omitted_lastmod::RULE,
    outdated_lastmod::RULE,
    request_time_lastmod::RULE,
    uniform_lastmod::RULE,
    unset_date::RULE,
];

/// The URL of the node's entry, as a message shows it.
fn page_of(node: crate::model::Node) -> String {
    node.loc().map_or_else(|| "the page".into(), crate::model::Node::quoted)
}
