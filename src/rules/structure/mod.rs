mod deprecated_element;
mod duplicate_element;
mod empty_sitemap;
mod empty_value;
mod missing_attribute;
mod missing_element;
mod missing_loc;
mod nested_markup;
mod order;
mod padded_value;
pub(super) mod padding;
mod pagemap_element;
mod required;
mod stray_text;
mod unknown_attribute;
mod unknown_element;
mod wrong_element_order;
mod wrong_extension_order;

pub const RULES: &[super::Rule] = &[
    deprecated_element::RULE,
    duplicate_element::RULE,
    empty_sitemap::RULE,
    empty_value::RULE,
    missing_attribute::RULE,
    missing_element::RULE,
    missing_loc::RULE,
    nested_markup::RULE,
    padded_value::RULE,
    pagemap_element::RULE,
    stray_text::RULE,
    unknown_attribute::RULE,
    unknown_element::RULE,
    wrong_element_order::RULE,
    wrong_extension_order::RULE,
];
