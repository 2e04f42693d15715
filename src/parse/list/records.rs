//! Reads a list with a JSON object for each URL.

use crate::source::quote;
use std::io::{self, Read};

use serde_json::value::RawValue;

use super::Take;
use crate::pages::{Fingerprint, Fingerprints, PageState, Row};

#[derive(serde::Deserialize)]
struct Record {
    /// As it is written, with its escapes, so that it can be found in the file.
    url: Box<RawValue>,
    lastmod: Option<String>,
    /// False for a page that only a crawl found.
    listed: Option<bool>,
    status: Option<u16>,
    indexable: Option<bool>,
    reason: Option<String>,
    content: Option<String>,
}

pub fn read(text: impl Read, take: Take) -> io::Result<()> {
    for record in serde_json::Deserializer::from_reader(text).into_iter() {
        let Record { url, lastmod, listed, status, indexable, reason, content } = record?;
        let content = Fingerprints::stored(content.as_deref().and_then(Fingerprint::parse));
        let has_pages = listed.is_some() || status.is_some();
        if listed != Some(false) {
            take(Row {
                url: &serde_json::from_str::<String>(url.get()).map_err(|_| {
                    io::Error::other(format!("the `url` {} is no string", quote(url.get())))
                })?,
                written: url.get().trim_matches('"'),
                lastmod: lastmod.as_deref(),
                expected: None,
                state: has_pages.then_some(PageState { status, indexable, content }),
                reason: reason.as_deref(),
            });
        }
    }
    Ok(())
}
