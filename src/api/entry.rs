use crate::release::Listed;

/// A listed page. Its values are as the sitemap gives them, right or wrong.
///
/// ```
/// # use sitemaplint::*;
/// let xml = b"<urlset><url><loc>https://www.example.com/</loc><lastmod>2024-05-06</lastmod></url></urlset>";
/// let entries = Site::from_bytes("sitemap.xml", xml).entries(&Settings::default())?;
/// assert_eq!(entries[0].lastmod.as_deref(), Some("2024-05-06"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its `loc`, with XML's escapes resolved.
    pub url: String,
    /// When it last changed.
    pub lastmod: Option<String>,
    /// How often it changes.
    pub changefreq: Option<String>,
    /// Its rank within the site.
    pub priority: Option<String>,
    /// The path or URL of the sitemap that lists it.
    pub sitemap: String,
}

impl Entry {
    pub(super) fn of(listed: &Listed) -> Self {
        Self {
            url: listed.url.into(),
            lastmod: listed.lastmod.map(Into::into),
            changefreq: listed.changefreq.map(Into::into),
            priority: listed.priority.map(Into::into),
            sitemap: listed.sitemap.into(),
        }
    }
}
