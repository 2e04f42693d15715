mod address_mismatch;
pub(super) mod directory;
mod example_host;
mod foreign_origin;
mod local_host;
mod mixed_hosts;
mod mixed_schemes;
mod outside_directory;
mod outside_directory_waived;
mod placeholder_host;

pub const RULES: &[super::Rule] = &[
    address_mismatch::RULE,
    example_host::RULE,
    foreign_origin::RULE,
    local_host::RULE,
    mixed_hosts::RULE,
    mixed_schemes::RULE,
    outside_directory::RULE,
    outside_directory_waived::RULE,
    placeholder_host::RULE,
];
