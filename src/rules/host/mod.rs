mod address_mismatch;
pub(super) mod directory;
mod example_host;
pub(super) mod foreign_origin;
mod glue;
pub(super) mod local_host;
mod mixed_hosts;
mod mixed_schemes;
mod outside_directory;
mod outside_directory_waived;
mod placeholder_host;

/// The rules that report a URL on the wrong host. Rules about the URL's path may yield to them.
pub const WRONG_HOST: &[&super::Rule] =
    &[&local_host::RULE, &foreign_origin::RULE, &mixed_hosts::RULE];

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
