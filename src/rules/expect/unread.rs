use crate::rules::prelude::*;

/// The end of a message, and the help, when what is missed may be in a sitemap that went unread.
pub fn allow_for(unread: usize, help: &'static str) -> (String, &'static str) {
    match unread {
        0 => (String::new(), help),
        _ => (
            format!("; {} went unread", count(unread, "sitemap")),
            "first make the sitemaps that are listed as not checked readable",
        ),
    }
}
