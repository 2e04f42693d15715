//! The parts of a path that generators spell in several ways: its ending, case and separators.

use std::borrow::Cow;

use itertools::Itertools;
use percent_encoding::percent_decode_str;

const EXTENSIONS: [&str; 7] = [".html", ".htm", ".php", ".aspx", ".asp", ".jsp", ".md"];

/// A path and query, taken apart.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    /// The path without its ending, as `/docs/faq`. It is empty for the home page.
    pub stem: &'a str,
    /// Such as `/`, `.html` or `/index.html`.
    pub ending: &'a str,
    pub query: &'a str,
}

impl<'a> Parts<'a> {
    pub fn of(path_and_query: &'a str) -> Self {
        let (path, query) = path_and_query.split_once('?').unwrap_or((path_and_query, ""));
        let stem = path.trim_end_matches('/');
        let stem = EXTENSIONS.iter().find_map(|known| stem.strip_suffix(known)).unwrap_or(stem);
        let stem = stem.strip_suffix("/index").unwrap_or(stem);
        Self { stem, ending: &path[stem.len()..], query }
    }

    pub fn segments(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.stem.split('/').filter(|segment| !segment.is_empty())
    }

    /// Equal for two URLs that differ only in ending, case or separators.
    pub fn key(self) -> String {
        format!("{}?{}", self.segments().map(simplified).join("/"), self.query)
    }

    /// The last segment, unless it is a number or a letter or two, which unrelated pages share.
    pub fn name(self) -> Option<String> {
        let name = simplified(self.segments().next_back()?);
        (name.len() > 2 && name.contains(char::is_alphabetic)).then_some(name)
    }
}

/// Decoded, in lower case, and with hyphens between its words.
pub fn simplified(segment: &str) -> String {
    decoded(segment).to_lowercase().replace(['_', '+', ' '], "-")
}

pub fn decoded(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}
