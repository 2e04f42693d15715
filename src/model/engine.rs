//! Search engines, and the names of their crawlers.

use std::fmt;

/// A search engine whose own limits can be checked on top of the protocol's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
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

    /// The engines whose crawlers we imitate: the chosen ones, or Google when none is chosen.
    pub(crate) fn or_google(chosen: &[Self]) -> &[Self] {
        if chosen.is_empty() { &[Self::Google] } else { chosen }
    }

    /// The name in flags and config files.
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// The `User-agent` names that its crawler obeys in robots.txt, the most specific first.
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
