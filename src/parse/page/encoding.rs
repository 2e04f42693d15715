//! The encoding that a page declares. Nothing is guessed.

use encoding_rs::Encoding;
use percent_encoding::{CONTROLS, percent_encode};

use super::tags::Tag;

/// From a value such as `text/html; charset=gbk`.
pub fn in_content_type(value: &str) -> Option<&'static Encoding> {
    let value = value.to_ascii_lowercase();
    let label = value.split_once("charset")?.1.trim_start().strip_prefix('=')?.split(';').next()?;
    Encoding::for_label_no_replacement(label.trim().trim_matches(['"', '\'']).as_bytes())
}

pub fn in_meta_tag(tag: &Tag) -> Option<&'static Encoding> {
    let encoding = match tag.attribute("charset") {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes()),
        None if tag.has_word("http-equiv", "content-type") => {
            in_content_type(tag.attribute("content")?)
        }
        None => None,
    };
    // A tag that could be read as ASCII is not in UTF-16, whatever it says.
    encoding.map(Encoding::output_encoding)
}

/// A browser sends a link's path as UTF-8, but its query in the encoding of the page.
pub fn with_encoded_query(link: &str, encoding: &'static Encoding) -> String {
    let link = link.split_once('#').map_or(link, |(before, _)| before);
    match link.split_once('?') {
        Some((path, query)) => {
            format!("{path}?{}", percent_encode(&encoding.encode(query).0, CONTROLS))
        }
        None => link.to_owned(),
    }
}
