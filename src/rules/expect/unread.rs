use crate::rules::prelude::*;

/// A suffix for the message, and the help. Both point to the unread sitemaps, if there are any,
/// because the missing URLs may be in them.
pub fn allow_for(unread: usize, help: &'static str) -> (String, &'static str) {
    match unread {
        0 => (String::new(), help),
        _ => (
            format!("; {} went unread", count(unread, "sitemap")),
            "first make the sitemaps that are listed as not checked readable",
        ),
    }
}
