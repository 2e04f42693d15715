mod ignored_field;
mod inflated_priority;
mod invalid_changefreq;
mod invalid_priority;
mod padded_changefreq;
mod priority_out_of_range;
mod uniform;
mod uniform_priority;

pub const RULES: &[super::Rule] = &[
    ignored_field::RULE,
    inflated_priority::RULE,
    invalid_changefreq::RULE,
    invalid_priority::RULE,
    padded_changefreq::RULE,
    priority_out_of_range::RULE,
    uniform_priority::RULE,
];
