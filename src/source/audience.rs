//! Words advice for its reader, who uses either the command's flags or the browser page's fields.

/// The feature `sitemaps-only` is how the browser page builds this crate.
pub const fn for_command_or_page(command: &'static str, page: &'static str) -> &'static str {
    if cfg!(feature = "sitemaps-only") { page } else { command }
}

pub const GIVE_THE_ADDRESS: &str =
    for_command_or_page("pass `--base-url`", "fill in the site address");
