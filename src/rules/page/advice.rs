//! Advice for a listed URL that redirects to another URL, or names another as canonical.

use crate::rules::prelude::*;
use crate::value::url::Address;

/// A label and the help, when the other URL cannot simply be listed in its place.
pub fn why_not_listable(other: &Address, seen: &Seen) -> Option<(&'static str, String)> {
    let listed_url = seen.survey.pages.url(seen.page);
    if seen.survey.listed.contains(other.key()) {
        Some((
            "both are listed",
            format!("leave it out of the sitemap, which already lists {}", quote(other.as_str())),
        ))
    } else if other.origin.may_replace(&listed_url.origin) {
        let origin = quote(&other.origin.text);
        Some((
            "another scheme or `www`",
            format!("if the site is at {origin}, make that the generator's site URL"),
        ))
    } else if other.origin.is_alias_of(&listed_url.origin) {
        Some((
            "not on `https`",
            "keep this URL, and make the site stop sending crawlers to `http`".into(),
        ))
    } else if !other.origin.is(&listed_url.origin) {
        Some((
            "on another site",
            "leave it out of the sitemap: a sitemap lists only pages of its own site".into(),
        ))
    } else {
        None
    }
}
