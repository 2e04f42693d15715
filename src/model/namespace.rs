/// A namespace that sitemaps and feeds use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    Sitemap,
    Image,
    Video,
    News,
    Xhtml,
    Mobile,
    BaiduMobile,
    PageMap,
    SchemaInstance,
    /// No namespace, as for the elements of RSS.
    Absent,
    Atom,
    Atom03,
    Media,
}

/// Each namespace with its URI, its usual prefix, and the words by which a wrong URI is recognised
/// as meaning it. The first match wins, so the general namespaces come last.
const KNOWN: [(Namespace, &str, &str, &[&str]); 13] = [
    (
        Namespace::Image,
        "http://www.google.com/schemas/sitemap-image/1.1",
        "image",
        &["/sitemap-image"],
    ),
    (
        Namespace::Video,
        "http://www.google.com/schemas/sitemap-video/1.1",
        "video",
        &["/sitemap-video"],
    ),
    (Namespace::News, "http://www.google.com/schemas/sitemap-news/0.9", "news", &["/sitemap-news"]),
    (Namespace::Xhtml, "http://www.w3.org/1999/xhtml", "xhtml", &["w3.org/", "/xhtml"]),
    (
        Namespace::BaiduMobile,
        "http://www.baidu.com/schemas/sitemap-mobile/1/",
        "",
        &["baidu.com/", "/sitemap-mobile"],
    ),
    (
        Namespace::Mobile,
        "http://www.google.com/schemas/sitemap-mobile/1.0",
        "mobile",
        &["/sitemap-mobile"],
    ),
    (
        Namespace::PageMap,
        "http://www.google.com/schemas/sitemap-pagemap/1.0",
        "pagemap",
        &["/sitemap-pagemap"],
    ),
    (
        Namespace::SchemaInstance,
        "http://www.w3.org/2001/XMLSchema-instance",
        "xsi",
        &["/xmlschema-instance"],
    ),
    (Namespace::Atom, "http://www.w3.org/2005/Atom", "atom", &["w3.org/2005/atom"]),
    (Namespace::Atom03, "http://purl.org/atom/ns#", "", &["purl.org/atom/ns"]),
    (Namespace::Media, "http://search.yahoo.com/mrss/", "media", &["search.yahoo.com/mrss"]),
    (
        Namespace::Sitemap,
        "http://www.sitemaps.org/schemas/sitemap/0.9",
        "",
        &["/schemas/sitemap/0."],
    ),
    (Namespace::Absent, "", "", &["backend.userland.com/rss"]),
];

impl Namespace {
    pub fn uri(self) -> &'static str {
        KNOWN.iter().find(|known| known.0 == self).map_or("", |known| known.1)
    }

    /// The prefix that everyone uses for it, if there is one.
    pub fn prefix(self) -> &'static str {
        KNOWN.iter().find(|known| known.0 == self).map_or("", |known| known.2)
    }

    pub fn with_prefix(prefix: &str) -> Option<Self> {
        KNOWN.iter().find(|known| !prefix.is_empty() && known.2 == prefix).map(|known| known.0)
    }

    /// The namespace that this URI is, or was meant to be.
    pub fn meant_by(uri: &str) -> Option<Self> {
        if let Some(exact) = KNOWN.iter().find(|known| known.1 == uri) {
            return Some(exact.0);
        }
        let uri = uri.to_ascii_lowercase();
        let is_typo = |right: &str| {
            !right.is_empty()
                && uri.len().abs_diff(right.len()) <= 2
                && strsim::osa_distance(&uri, right) <= 2
        };
        let by_words = KNOWN.iter().find(|known| known.3.iter().all(|word| uri.contains(word)));
        by_words.or_else(|| KNOWN.iter().find(|known| is_typo(known.1))).map(|known| known.0)
    }

    /// Whether it extends an XML sitemap's entries.
    pub fn is_extension(self) -> bool {
        use Namespace::*;
        matches!(self, Image | Video | News | Xhtml | Mobile | BaiduMobile | PageMap)
    }
}
