//! All that rules know beyond the file itself.

use std::fmt;
use std::sync::Arc;

use globset::GlobSet;

use super::Robots;
use crate::value::url::Address;

/// A search engine whose own limits can be checked on top of the protocol's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Engine {
    /// Google.
    Google,
    /// Bing.
    Bing,
    /// Yandex.
    Yandex,
    /// Baidu.
    Baidu,
}

impl Engine {
    pub(crate) const ALL: [Self; 4] = [Self::Google, Self::Bing, Self::Yandex, Self::Baidu];

    /// Whose crawler to think like: one must be chosen, even when no engine's limits are asked for.
    pub(crate) fn or_google(chosen: &[Self]) -> &[Self] {
        if chosen.is_empty() { &[Self::Google] } else { chosen }
    }

    /// The name in flags and config files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Google => "google",
            Self::Bing => "bing",
            Self::Yandex => "yandex",
            Self::Baidu => "baidu",
        }
    }

    /// The names that its crawler answers to in robots.txt, the most specific first.
    pub(crate) fn crawlers(self, fetcher: Fetcher) -> &'static [&'static str] {
        match (self, fetcher) {
            (Self::Google, Fetcher::Pages) => &["Googlebot"],
            (Self::Google, Fetcher::Images) => &["Googlebot-Image", "Googlebot"],
            (Self::Google, Fetcher::Videos) => &["Googlebot-Video", "Googlebot"],
            (Self::Bing, _) => &["Bingbot", "msnbot"],
            (Self::Yandex, _) => &["YandexBot", "Yandex"],
            (Self::Baidu, _) => &["Baiduspider"],
        }
    }
}

/// Which of an engine's crawlers fetches a URL.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fetcher {
    Pages,
    Images,
    Videos,
}

impl Fetcher {
    pub const ALL: [Self; 3] = [Self::Pages, Self::Images, Self::Videos];
}

impl fmt::Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum TrailingSlash {
    Always,
    Never,
}

/// What the user chose, for every file alike.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// Seconds since 1970.
    pub now: i64,
    pub engines: Vec<Engine>,
    pub allowed_hosts: Vec<String>,
    pub trailing_slash: Option<TrailingSlash>,
    pub forbidden: GlobSet,
    pub forbidden_patterns: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Context {
    pub policy: Arc<Policy>,
    /// The path or URL that reports show.
    pub path: Arc<str>,
    /// The same within the site, which a baseline goes by.
    pub path_in_site: Arc<str>,
    /// Where the site is published, as a folder.
    pub address: Option<Address>,
    /// Whether the user gave the address. An inferred one excuses nothing and condemns nothing.
    pub is_address_given: bool,
    /// Where this file is published.
    pub location: Option<Address>,
    /// Hosts whose own robots.txt names this file.
    pub submitting_hosts: Vec<String>,
    /// Whether robots.txt, or an index at the site's root, names this file.
    pub is_named_at_root: bool,
    pub is_served: bool,
    /// Whether it came with `Content-Encoding: gzip`, and so was unpacked on the way.
    pub was_unpacked: bool,
    pub robots: Option<Arc<Robots>>,
}

impl Context {
    pub fn asks(&self, engine: Engine) -> bool {
        self.policy.engines.contains(&engine)
    }

    /// The site's address, unless it was only inferred.
    pub fn given_address(&self) -> Option<&Address> {
        if self.is_address_given { self.address.as_ref() } else { None }
    }

    /// The last part of the path, in lower case and without a query.
    pub fn file_name(&self) -> String {
        let path = self.path.split('?').next().unwrap_or_default();
        path.rsplit('/').next().unwrap_or_default().to_lowercase()
    }
}
