//! The site's error page, which is used to recognise the same page sent with status 200.

use std::borrow::Cow;

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use xxhash_rust::xxh3::xxh3_64;

use crate::fetch::Response;
use crate::pages::Fingerprint;
use crate::parse::{ContentSettings, Crawler, PageNeeds, ParsedPage};
use crate::value::url::Address;

pub struct ErrorPage {
    title: String,
    description: Option<String>,
    hash: u64,
    content: Option<Fingerprint>,
}

impl ErrorPage {
    /// `url` is the URL that was requested. `None` when the response has no body.
    pub fn of(response: &Response, url: &Address) -> Option<Self> {
        let body = without_url(&response.body, url);
        let crawler = Crawler { engines: &[], now: 0 };
        let parts = PageNeeds { links: false, content: Some(ContentSettings::default()) };
        let ParsedPage { title, description, content, .. } = ParsedPage::read(
            &body,
            response.header("content-type"),
            &url.origin.text,
            &crawler,
            &parts,
        );
        let has_body = !body.trim_ascii().is_empty();
        has_body.then(|| Self {
            title,
            description,
            hash: xxh3_64(&body),
            content: content.current,
        })
    }

    /// Whether a page has the same title, description and main content. The rest may hold a nonce
    /// or mark an item of the menu.
    pub fn is_shown_by(&self, response: &Response, title: &str, url: &Address) -> bool {
        let is_alike = |page: Self| {
            page.content.is_some()
                && !title.is_empty()
                && page.content == self.content
                && page.description == self.description
        };
        // Most pages have another title, and are not read a second time.
        *without_url(title.as_bytes(), url) == *self.title.as_bytes()
            && Self::of(response, url).is_some_and(|page| page.hash == self.hash || is_alike(page))
    }
}

/// Removes the requested path from the text, since an error page may repeat it, with its query or
/// decoded.
pub fn without_url<'a>(text: &'a [u8], url: &Address) -> Cow<'a, [u8]> {
    let path_and_query = &url.as_str()[url.origin.text.len()..];
    let spellings = [path_and_query, url.path()]
        .into_iter()
        .flat_map(|own| [own.as_bytes().into(), percent_decode_str(own).into()]);
    spellings.dedup().fold(text.into(), |text, path: Cow<[u8]>| {
        without_path(&text, &path).map_or(text, Cow::Owned)
    })
}

/// `None` when the text does not have the path.
fn without_path(text: &[u8], path: &[u8]) -> Option<Vec<u8>> {
    let ends_path = |end: usize| {
        text.get(end).is_none_or(|next| !next.is_ascii_alphanumeric() && !b"/.-_".contains(next))
    };
    let mut rest = Vec::new();
    let mut copied = 0;
    for start in memchr::memmem::find_iter(text, path) {
        if path.len() > 1 && ends_path(start + path.len()) {
            rest.extend_from_slice(&text[copied..start]);
            copied = start + path.len();
        }
    }
    (copied > 0).then(|| [&rest, &text[copied..]].concat())
}
