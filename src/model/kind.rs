/// An element or attribute that sitemaplint knows. `schema` says what each may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    UrlSet,
    Url,
    Loc,
    LastMod,
    ChangeFreq,
    Priority,
    Index,
    Sitemap,
    SitemapLoc,
    /// An element of a namespace that no search engine reads.
    Foreign,
    /// XHTML under the root, which makes a sitemap readable in a browser without XSLT.
    Style,
    Script,

    Image,
    ImageLoc,
    ImageCaption,
    ImageGeoLocation,
    ImageTitle,
    ImageLicense,

    Video,
    Thumbnail,
    VideoTitle,
    VideoDescription,
    ContentLoc,
    PlayerLoc,
    AllowEmbed,
    Autoplay,
    Duration,
    ExpirationDate,
    Rating,
    ContentSegmentLoc,
    ViewCount,
    VideoDate,
    Tag,
    Category,
    FamilyFriendly,
    Restriction,
    Relationship,
    GalleryLoc,
    Price,
    RequiresSubscription,
    Uploader,
    UploaderInfo,
    TvShow,
    Platform,
    Live,
    VideoId,

    News,
    Publication,
    PublicationName,
    NewsLanguage,
    Access,
    Genres,
    NewsDate,
    NewsTitle,
    Keywords,
    StockTickers,

    /// An `xhtml:link` that names another language's version.
    Alternate,
    Rel,
    Hreflang,
    Href,
    LinkMedia,
    LinkType,
    /// An `xhtml:link` for AMP, a separate mobile site or an app.
    OtherLink,

    Mobile,
    BaiduMobile,
    BaiduMobileType,
    PageMap,

    Rss,
    Channel,
    Item,
    ItemLink,
    PubDate,
    Feed,
    FeedEntry,
    FeedLink,
    FeedHref,
    Updated,
    Modified,
    MediaGroup,
    MediaContent,
    MediaUrl,
    MediaPlayer,
    MediaTitle,
    MediaDescription,
    MediaThumbnail,
    MediaRestriction,
    MediaRelationship,
    MediaRestrictionType,

    /// A `Sitemap:` line of robots.txt.
    RobotsLine,
    RobotsLoc,
}

impl Kind {
    pub const COUNT: usize = Self::RobotsLoc as usize + 1;

    /// The URLs of pages.
    pub const PAGES: &[Self] = &[Self::Loc, Self::ItemLink, Self::FeedHref];
    /// The URLs of pages and of an index's children.
    pub const LOCS: &[Self] = &[Self::Loc, Self::ItemLink, Self::FeedHref, Self::SitemapLoc];
    /// The URLs that should each be the one canonical spelling of a page or a sitemap.
    pub const LINKS: &[Self] =
        &[Self::Loc, Self::ItemLink, Self::FeedHref, Self::SitemapLoc, Self::Href];
    /// The URLs in a sitemap that a crawler will fetch.
    pub const URLS: &[Self] = &[
        Self::Loc,
        Self::ItemLink,
        Self::FeedHref,
        Self::SitemapLoc,
        Self::Href,
        Self::ImageLoc,
        Self::Thumbnail,
        Self::ContentLoc,
        Self::PlayerLoc,
        Self::UploaderInfo,
        Self::MediaUrl,
    ];
    /// The values that must be W3C datetimes.
    pub const DATES: &[Self] =
        &[Self::LastMod, Self::VideoDate, Self::ExpirationDate, Self::NewsDate];

    /// This kind's place in a set of kinds.
    pub fn bit(self) -> u128 {
        const { assert!(Self::COUNT <= u128::BITS as usize) };
        1 << self as u8
    }

    pub fn is_entry(self) -> bool {
        matches!(self, Self::Url | Self::Sitemap | Self::Item | Self::FeedEntry | Self::RobotsLine)
    }

    pub fn is_loc(self) -> bool {
        matches!(
            self,
            Self::Loc | Self::ItemLink | Self::FeedHref | Self::SitemapLoc | Self::RobotsLoc
        )
    }

    pub fn is_lastmod(self) -> bool {
        matches!(self, Self::LastMod | Self::PubDate | Self::Updated | Self::Modified)
    }
}
