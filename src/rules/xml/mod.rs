mod foreign_stylesheet;
mod leading_whitespace;
mod malformed_xml;
mod missing_declaration;
mod truncated_file;
mod unbound_prefix;
mod unescaped_ampersand;
mod unescaped_character;
mod unexpected_doctype;
mod unknown_entity;
mod unknown_namespace;
mod wrong_namespace;
mod wrong_root;

pub const RULES: &[super::Rule] = &[
    foreign_stylesheet::RULE,
    leading_whitespace::RULE,
    malformed_xml::RULE,
    missing_declaration::RULE,
    truncated_file::RULE,
    unbound_prefix::RULE,
    unescaped_ampersand::RULE,
    unescaped_character::RULE,
    unexpected_doctype::RULE,
    unknown_entity::RULE,
    unknown_namespace::RULE,
    wrong_namespace::RULE,
    wrong_root::RULE,
];
