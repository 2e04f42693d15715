mod baidu_extension;
mod baidu_file_too_large;
mod baidu_mobile_type;
mod baidu_url_too_long;
mod bing_date_without_time;
mod google_text_extension;
mod rejected_format;
mod undocumented_format;
mod yandex_ignored_extension;
mod yandex_redirected_sitemap;
mod yandex_url_too_long;
mod yandex_value_too_large;

pub const RULES: &[super::Rule] = &[
    baidu_extension::RULE,
    baidu_file_too_large::RULE,
    baidu_mobile_type::RULE,
    baidu_url_too_long::RULE,
    bing_date_without_time::RULE,
    google_text_extension::RULE,
    rejected_format::RULE,
    undocumented_format::RULE,
    yandex_ignored_extension::RULE,
    yandex_redirected_sitemap::RULE,
    yandex_url_too_long::RULE,
    yandex_value_too_large::RULE,
];
