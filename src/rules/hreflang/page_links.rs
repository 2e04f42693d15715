use crate::pages::PageLink;
use crate::rules::prelude::*;

/// The hreflang links of a page, except for languages that its sitemap entry also has a link for:
/// those are checked in the sitemap.
pub fn of<'a>(loc: Node<'a>, seen: &Seen<'a>) -> impl Iterator<Item = &'a PageLink> {
    let is_in_entry = move |link: &PageLink| {
        loc.entry().alternates().any(|alternate| {
            alternate
                .child(Kind::Hreflang)
                .is_some_and(|code| code.text().eq_ignore_ascii_case(&link.language))
        })
    };
    let links = if seen.first_record().hop().is_some() {
        &[]
    } else {
        seen.first_record().directives().alternates()
    };
    links.iter().filter(move |link| !is_in_entry(link))
}

/// The message for a link whose target has this fault.
pub fn blame(loc: Node, link: &PageLink, fault: &str) -> String {
    let page = loc.quoted();
    let target = quote(&link.url);
    format!("{page} names the alternate {target}{}, which {fault}", link.source())
}
