//! The site's own page for a missing URL, by which a copy that is sent with status 200 is known.

use xxhash_rust::xxh3::xxh3_64;

use crate::fetch::Answer;
use crate::pages::Fingerprint;
use crate::parse::{Crawler, Page, Parts};

pub struct ErrorPage {
    title: String,
    hash: u64,
    content: Option<Fingerprint>,
}

impl ErrorPage {
    /// `path` is that of the URL which was requested. `None` when the answer has no body.
    pub fn of(answer: &Answer, path: &str) -> Option<Self> {
        let body = without_path(&answer.body, path);
        let crawler = Crawler { engines: &[], now: 0 };
        let page = Page::read(
            &body,
            answer.header("content-type"),
            &crawler,
            Parts { links: false, content: true },
        );
        let has_body = !body.trim_ascii().is_empty();
        has_body.then(|| Self { title: page.title, hash: xxh3_64(&body), content: page.content })
    }

    /// Whether a page has the same title and the same main content. The rest may hold a nonce or
    /// mark an item of the menu.
    pub fn is_shown_by(&self, answer: &Answer, title: &str, path: &str) -> bool {
        // Most pages have another title, and are not read a second time.
        without_path(title.as_bytes(), path) == self.title.as_bytes()
            && Self::of(answer, path).is_some_and(|page| {
                page.hash == self.hash
                    || (page.content.is_some() && page.content == self.content && !title.is_empty())
            })
    }
}

/// An error page may repeat the path that was requested.
pub fn without_path(text: &[u8], path: &str) -> Vec<u8> {
    let ends_path = |end: usize| {
        text.get(end).is_none_or(|next| !next.is_ascii_alphanumeric() && !b"/.-_".contains(next))
    };
    let mut rest = Vec::with_capacity(text.len());
    let mut copied = 0;
    for start in memchr::memmem::find_iter(text, path) {
        if path.len() > 1 && ends_path(start + path.len()) {
            rest.extend_from_slice(&text[copied..start]);
            copied = start + path.len();
        }
    }
    rest.extend_from_slice(&text[copied..]);
    rest
}
