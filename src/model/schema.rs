//! What each element may hold: names, order and counts, for the core and every extension.

use Content::{Anything, Date, Decimal, Elements, FeedDate, Language, SomeElements, Text, Unread};
use Kind::*;
use Occurs::{Many, Once, Optional};

use super::{Kind, Namespace as Ns};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Elements,
    /// Elements, of which only the listed ones are read. A feed is judged as a sitemap only.
    SomeElements,
    Text,
    Url,
    Date,
    FeedDate,
    Decimal,
    Language,
    /// Text that may be empty or hold markup.
    Anything,
    Unread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occurs {
    Once,
    Optional,
    Many,
}

type Slots = &'static [(Kind, Occurs)];

pub struct Shape {
    kind: Kind,
    /// Attributes have none.
    pub namespace: Option<Ns>,
    pub name: &'static str,
    pub content: Content,
    pub attributes: Slots,
    /// In the order that the schema fixes.
    pub children: Slots,
}

const fn leaf(kind: Kind, namespace: Ns, name: &'static str, content: Content) -> Shape {
    Shape { kind, namespace: Some(namespace), name, content, attributes: &[], children: &[] }
}

const fn parent(kind: Kind, namespace: Ns, name: &'static str, children: Slots) -> Shape {
    Shape { children, ..leaf(kind, namespace, name, Elements) }
}

const fn feed_parent(kind: Kind, namespace: Ns, name: &'static str, children: Slots) -> Shape {
    Shape { children, ..leaf(kind, namespace, name, SomeElements) }
}

const fn attribute(kind: Kind, name: &'static str, content: Content) -> Shape {
    Shape { kind, namespace: None, name, content, attributes: &[], children: &[] }
}

impl Shape {
    const fn with(self, attributes: Slots) -> Self {
        Self { attributes, ..self }
    }
}

#[rustfmt::skip]
static SHAPES: [Shape; Kind::COUNT] = [
    parent(UrlSet, Ns::Sitemap, "urlset", &[(Url, Many), (Style, Many), (Script, Many)]),
    parent(Url, Ns::Sitemap, "url", &[
        (Loc, Once), (LastMod, Optional), (ChangeFreq, Optional), (Priority, Optional),
        (Alternate, Many), (Image, Many), (Video, Many), (News, Optional),
        (Mobile, Many), (BaiduMobile, Many), (PageMap, Many),
    ]),
    leaf(Loc, Ns::Sitemap, "loc", Content::Url),
    leaf(LastMod, Ns::Sitemap, "lastmod", Date),
    leaf(ChangeFreq, Ns::Sitemap, "changefreq", Text),
    leaf(Priority, Ns::Sitemap, "priority", Decimal),
    parent(Index, Ns::Sitemap, "sitemapindex", &[(Sitemap, Many), (Style, Many), (Script, Many)]),
    parent(Sitemap, Ns::Sitemap, "sitemap", &[(SitemapLoc, Once), (LastMod, Optional)]),
    leaf(SitemapLoc, Ns::Sitemap, "loc", Content::Url),
    leaf(Foreign, Ns::Absent, "", Unread),
    leaf(Style, Ns::Xhtml, "style", Unread),
    leaf(Script, Ns::Xhtml, "script", Unread),

    parent(Image, Ns::Image, "image", &[
        (ImageLoc, Once), (ImageCaption, Optional), (ImageGeoLocation, Optional),
        (ImageTitle, Optional), (ImageLicense, Optional),
    ]),
    leaf(ImageLoc, Ns::Image, "loc", Content::Url),
    leaf(ImageCaption, Ns::Image, "caption", Unread),
    leaf(ImageGeoLocation, Ns::Image, "geo_location", Unread),
    leaf(ImageTitle, Ns::Image, "title", Unread),
    leaf(ImageLicense, Ns::Image, "license", Unread),

    parent(Video, Ns::Video, "video", &[
        (Thumbnail, Once), (VideoTitle, Once), (VideoDescription, Once), (ContentLoc, Optional),
        (PlayerLoc, Optional), (Duration, Optional), (ExpirationDate, Optional), (Rating, Optional),
        (ContentSegmentLoc, Many), (ViewCount, Optional), (VideoDate, Optional), (Tag, Many),
        (Category, Optional), (FamilyFriendly, Optional), (Restriction, Optional),
        (GalleryLoc, Optional), (Price, Many), (RequiresSubscription, Optional),
        (Uploader, Optional), (TvShow, Optional), (Platform, Optional), (Live, Optional),
        (VideoId, Many),
    ]),
    leaf(Thumbnail, Ns::Video, "thumbnail_loc", Content::Url),
    leaf(VideoTitle, Ns::Video, "title", Text),
    leaf(VideoDescription, Ns::Video, "description", Text),
    leaf(ContentLoc, Ns::Video, "content_loc", Content::Url),
    leaf(PlayerLoc, Ns::Video, "player_loc", Content::Url).with(&[(AllowEmbed, Optional), (Autoplay, Optional)]),
    attribute(AllowEmbed, "allow_embed", Anything),
    attribute(Autoplay, "autoplay", Anything),
    leaf(Duration, Ns::Video, "duration", Decimal),
    leaf(ExpirationDate, Ns::Video, "expiration_date", Date),
    leaf(Rating, Ns::Video, "rating", Decimal),
    leaf(ContentSegmentLoc, Ns::Video, "content_segment_loc", Unread),
    leaf(ViewCount, Ns::Video, "view_count", Decimal),
    leaf(VideoDate, Ns::Video, "publication_date", Date),
    leaf(Tag, Ns::Video, "tag", Text),
    leaf(Category, Ns::Video, "category", Unread),
    leaf(FamilyFriendly, Ns::Video, "family_friendly", Text),
    leaf(Restriction, Ns::Video, "restriction", Text).with(&[(Relationship, Once)]),
    attribute(Relationship, "relationship", Text),
    leaf(GalleryLoc, Ns::Video, "gallery_loc", Unread),
    leaf(Price, Ns::Video, "price", Unread),
    leaf(RequiresSubscription, Ns::Video, "requires_subscription", Text),
    leaf(Uploader, Ns::Video, "uploader", Text).with(&[(UploaderInfo, Optional)]),
    attribute(UploaderInfo, "info", Content::Url),
    leaf(TvShow, Ns::Video, "tvshow", Unread),
    leaf(Platform, Ns::Video, "platform", Text).with(&[(Relationship, Once)]),
    leaf(Live, Ns::Video, "live", Text),
    leaf(VideoId, Ns::Video, "id", Unread),

    parent(News, Ns::News, "news", &[
        (Publication, Once), (Access, Optional), (Genres, Optional), (NewsDate, Once),
        (NewsTitle, Once), (Keywords, Optional), (StockTickers, Optional),
    ]),
    parent(Publication, Ns::News, "publication", &[(PublicationName, Once), (NewsLanguage, Once)]),
    leaf(PublicationName, Ns::News, "name", Text),
    leaf(NewsLanguage, Ns::News, "language", Text),
    leaf(Access, Ns::News, "access", Unread),
    leaf(Genres, Ns::News, "genres", Unread),
    leaf(NewsDate, Ns::News, "publication_date", Date),
    leaf(NewsTitle, Ns::News, "title", Text),
    leaf(Keywords, Ns::News, "keywords", Unread),
    leaf(StockTickers, Ns::News, "stock_tickers", Unread),

    parent(Alternate, Ns::Xhtml, "link", &[]).with(&[
        (Rel, Once), (Hreflang, Once), (Href, Once), (LinkMedia, Optional), (LinkType, Optional),
    ]),
    attribute(Rel, "rel", Text),
    attribute(Hreflang, "hreflang", Language),
    attribute(Href, "href", Content::Url),
    attribute(LinkMedia, "media", Anything),
    attribute(LinkType, "type", Anything),
    leaf(OtherLink, Ns::Xhtml, "link", Unread),

    parent(Mobile, Ns::Mobile, "mobile", &[]),
    parent(BaiduMobile, Ns::BaiduMobile, "mobile", &[]).with(&[(BaiduMobileType, Optional)]),
    attribute(BaiduMobileType, "type", Anything),
    leaf(PageMap, Ns::PageMap, "PageMap", Unread),

    feed_parent(Rss, Ns::Absent, "rss", &[(Channel, Many)]),
    feed_parent(Channel, Ns::Absent, "channel", &[(Item, Many)]),
    feed_parent(Item, Ns::Absent, "item", &[
        (ItemLink, Optional), (PubDate, Many), (MediaGroup, Many), (MediaContent, Many),
        (MediaPlayer, Many), (MediaTitle, Many), (MediaDescription, Many), (MediaThumbnail, Many),
        (MediaRestriction, Many),
    ]),
    leaf(ItemLink, Ns::Absent, "link", Content::Url),
    leaf(PubDate, Ns::Absent, "pubDate", FeedDate),
    feed_parent(Feed, Ns::Atom, "feed", &[(FeedEntry, Many)]),
    feed_parent(FeedEntry, Ns::Atom, "entry", &[(FeedLink, Many), (Updated, Many), (Modified, Many)]),
    feed_parent(FeedLink, Ns::Atom, "link", &[]).with(&[(FeedHref, Optional)]),
    attribute(FeedHref, "href", Content::Url),
    leaf(Updated, Ns::Atom, "updated", FeedDate),
    leaf(Modified, Ns::Atom, "modified", FeedDate),
    feed_parent(MediaGroup, Ns::Media, "group", &[
        (MediaContent, Many), (MediaPlayer, Many), (MediaTitle, Many), (MediaDescription, Many),
        (MediaThumbnail, Many),
        (MediaRestriction, Many),
    ]),
    feed_parent(MediaContent, Ns::Media, "content", &[
        (MediaPlayer, Many), (MediaTitle, Many), (MediaDescription, Many), (MediaThumbnail, Many),
        (MediaRestriction, Many),
    ]).with(&[(MediaUrl, Optional)]),
    attribute(MediaUrl, "url", Content::Url),
    feed_parent(MediaPlayer, Ns::Media, "player", &[]).with(&[(MediaUrl, Optional)]),
    leaf(MediaTitle, Ns::Media, "title", Anything),
    leaf(MediaDescription, Ns::Media, "description", Anything),
    feed_parent(MediaThumbnail, Ns::Media, "thumbnail", &[]).with(&[(MediaUrl, Optional)]),
    leaf(MediaRestriction, Ns::Media, "restriction", Anything)
        .with(&[(MediaRelationship, Optional), (MediaRestrictionType, Optional)]),
    attribute(MediaRelationship, "relationship", Anything),
    attribute(MediaRestrictionType, "type", Anything),

    feed_parent(RobotsLine, Ns::Absent, "Sitemap", &[(RobotsLoc, Optional)]),
    leaf(RobotsLoc, Ns::Absent, "Sitemap", Content::Url),
];

// The table is indexed by kind.
const _: () = {
    let mut index = 0;
    while index < SHAPES.len() {
        assert!(SHAPES[index].kind as usize == index);
        index += 1;
    }
};

impl Kind {
    pub fn all() -> impl Iterator<Item = Self> {
        SHAPES.iter().map(|shape| shape.kind)
    }

    pub fn shape(self) -> &'static Shape {
        &SHAPES[self as usize]
    }

    pub fn is_attribute(self) -> bool {
        self.shape().namespace.is_none()
    }

    pub fn holds_elements(self) -> bool {
        matches!(self.shape().content, Elements | SomeElements)
    }

    /// The name with its usual prefix, as in `video:title`.
    pub fn usual_name(self) -> String {
        match self.shape().namespace.map_or("", Ns::prefix) {
            "" | "atom" => self.shape().name.to_owned(),
            prefix => format!("{prefix}:{}", self.shape().name),
        }
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.shape().children.iter().map(|&(kind, _)| kind)
    }

    /// How often this element may hold that attribute or child.
    pub fn allows(self, part: Self) -> Option<Occurs> {
        let slots =
            if part.is_attribute() { self.shape().attributes } else { self.shape().children };
        slots.iter().find(|&&(kind, _)| kind == part).map(|&(_, occurs)| occurs)
    }
}
