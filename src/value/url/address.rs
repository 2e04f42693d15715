//! A URL that the user gave, or that will be requested.

use std::fmt;
use std::str::FromStr;

use super::{Origin, UrlKey, normalize, starts_with_web_scheme};
use crate::source::quote;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    url: url::Url,
    pub origin: Origin,
}

impl Address {
    fn new(mut url: url::Url) -> Option<Self> {
        url.set_fragment(None);
        let origin =
            Origin::of(&url).filter(|origin| matches!(origin.scheme(), "http" | "https"))?;
        // A password must reach neither a report nor another request.
        url.set_password(None).and(url.set_username("")).ok()?;
        Some(Self { url, origin })
    }

    pub fn as_str(&self) -> &str {
        self.url.as_str()
    }

    pub fn path(&self) -> &str {
        self.url.path()
    }

    pub fn has_query(&self) -> bool {
        self.url.query().is_some()
    }

    /// The path and query in the one spelling that comparisons use.
    pub fn normal_path_and_query(&self) -> String {
        normalize(&self.url[url::Position::BeforePath..])
    }

    pub fn key(&self) -> UrlKey {
        self.origin.key_of(&self.normal_path_and_query())
    }

    /// The keys of the two usual spellings of a file's URL: as it is, and with characters such as
    /// `+` and `&` percent-encoded.
    pub fn static_keys(&self) -> [UrlKey; 2] {
        let is_optional = |character| "!$&'()*+,;=:@".contains(character);
        let encode = |character| {
            if is_optional(character) { super::percent_encode(character) } else { character.into() }
        };
        [
            self.key(),
            self.origin
                .key_of(&self.normal_path_and_query().chars().map(encode).collect::<String>()),
        ]
    }

    pub const STATIC_SPELLINGS: usize = 3;

    /// Each URL under which a static host may serve the file at this one, the likeliest first.
    pub fn static_spellings(&self) -> [Self; Self::STATIC_SPELLINGS] {
        let whole = self.path();
        let stem = whole.rsplit_once('.').map_or(whole, |(stem, _)| stem);
        match stem.strip_suffix("/index") {
            Some(bare) => {
                [&format!("{bare}/"), bare, whole].map(|path| self.with_path_and_query(path))
            }
            None => [whole, stem, &format!("{stem}/")].map(|path| self.with_path_and_query(path)),
        }
    }

    /// Whether both name one file on a static host, where `c++` and `c%2B%2B` do not differ.
    pub fn is_same_static_file(&self, other: &Self) -> bool {
        let decoded = percent_encoding::percent_decode_str;
        self.url == other.url
            || self.origin.is(&other.origin)
                && decoded(&self.normal_path_and_query())
                    .eq(decoded(&other.normal_path_and_query()))
    }

    /// Whether this is the root of its origin or of `site`, with or without an index file.
    pub fn is_home_of(&self, site: Option<&Self>) -> bool {
        let path_and_query =
            site.and_then(|site| self.below(site)).unwrap_or_else(|| self.normal_path_and_query());
        let name = path_and_query.trim_start_matches('/');
        name.is_empty() || super::is_index_file(name)
    }

    pub fn query(&self) -> Option<&str> {
        self.url.query()
    }

    /// The same path and query on another origin.
    pub fn moved_to(&self, origin: &Origin) -> Option<Self> {
        format!("{}{}", origin.text, &self.url[url::Position::BeforePath..]).parse().ok()
    }

    /// The address with this path and query on the same origin.
    pub fn with_path_and_query(&self, path_and_query: &str) -> Self {
        let (path, query) = path_and_query
            .split_once('?')
            .map_or((path_and_query, None), |(path, query)| (path, Some(query)));
        let mut address = self.clone();
        address.url.set_query(query);
        address.url.set_path(path);
        address
    }

    pub fn join(&self, reference: &str) -> Option<Self> {
        Self::new(self.url.join(reference).ok()?)
    }

    /// This address as a folder: with a final slash and no query.
    pub fn into_folder(mut self) -> Self {
        self.url.set_query(None);
        if !self.path().ends_with('/') {
            self.url.set_path(&format!("{}/", self.path()));
        }
        self
    }

    /// The folder that holds this address, which is itself when it ends in a slash.
    pub fn folder(&self) -> Self {
        self.join("./").unwrap_or_else(|| self.clone())
    }

    /// The address at a percent-encoded path, with or without a query, below this folder.
    pub fn descend(&self, path: &str) -> Self {
        let mut url = self.url.join(&format!("./{path}")).unwrap_or_else(|_| self.url.clone());
        url.set_fragment(None);
        Self { url, origin: self.origin.clone() }
    }

    /// The root of the URLs that stand for files on disk or in memory.
    pub fn of_files() -> Self {
        "http://files.invalid/".parse().expect("this is a URL")
    }

    /// The path and query below `folder`, when this address is in it.
    pub fn below(&self, folder: &Self) -> Option<String> {
        let own = self.normal_path_and_query();
        let folder_path = folder.normal_path_and_query();
        let is_folder = folder_path.strip_suffix('/') == Some(&own);
        let below = own.strip_prefix(&folder_path).or(is_folder.then_some(""))?;
        self.origin.is(&folder.origin).then(|| below.to_owned())
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if !starts_with_web_scheme(text) {
            return Err(format!("{} does not start with `https://` or `http://`", quote(text)));
        }
        let url =
            url::Url::parse(text).map_err(|cause| format!("{} is no URL: {cause}", quote(text)))?;
        Self::new(url).ok_or_else(|| format!("{} has no host", quote(text)))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

#[test]
fn the_static_keys_are_those_of_both_spellings() {
    let address = |path: &str| format!("https://a.com{path}").parse::<Address>().unwrap();
    assert_eq!(
        address("/c++/a&b").static_keys(),
        ["/c++/a&b", "/c%2B%2B/a%26b"].map(|path| address(path).key())
    );
    assert_eq!(address("/a/").static_keys(), [address("/a/").key(); 2]);
}
