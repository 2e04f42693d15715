//! Elements that serve several purposes, told apart by their attributes.

use crate::model::Kind;

use crate::value::url;

pub type Xml<'a> = roxmltree::Node<'a, 'a>;

/// `Node::attribute` would also match a prefixed name.
pub fn attribute<'a>(element: Xml<'a>, name: &str) -> Option<&'a str> {
    let mut attributes = element.attributes();
    attributes
        .find(|found| found.name() == name && found.namespace().is_none())
        .map(|found| found.value())
}

/// Whether an `xhtml:link` is meant as hreflang, rather than for AMP, a mobile site or an app.
pub fn names_a_language(link: Xml) -> bool {
    let is_app = |href: &str| !url::starts_with_web_scheme(href) && href.contains("-app://");
    if attribute(link, "hreflang").is_some() {
        return !attribute(link, "href").is_some_and(is_app);
    }
    let has_other_scheme =
        |href: &str| href.contains("://") && !url::starts_with_web_scheme(href.trim());
    attribute(link, "media").or(attribute(link, "type")).is_none()
        && attribute(link, "rel").is_none_or(|rel| rel.eq_ignore_ascii_case("alternate"))
        && !attribute(link, "href").is_some_and(has_other_scheme)
}

/// Feeds also attach pictures and sound with `media:content`.
pub fn is_video(content: Xml) -> bool {
    match (attribute(content, "medium"), attribute(content, "type")) {
        (Some(medium), _) => medium == "video",
        (None, Some(media_type)) => {
            media_type.starts_with("video/") || media_type.ends_with("-flash")
        }
        (None, None) => attribute(content, "url").is_none_or(|url| {
            let extension = url.split(['?', '#']).next().and_then(|path| path.rsplit('.').next());
            url::VIDEO_EXTENSIONS.split(' ').any(|video| extension == Some(video))
        }),
    }
}

pub fn holds_entries_directly(kind: Kind) -> bool {
    matches!(kind, Kind::UrlSet | Kind::Index | Kind::Channel | Kind::Feed)
}

/// Whether skipping this element would lose listed URLs.
pub fn holds_entries(element: Xml, parent: Kind) -> bool {
    fn name<'a>(node: Xml<'a>) -> &'a str {
        node.tag_name().name()
    }
    element.descendants().any(|node| match (name(node), node.parent().map(name)) {
        ("loc", Some("url" | "sitemap")) | ("link", Some("item" | "entry")) => node != element,
        // Within an entry, a nested `loc` more likely belongs to an image.
        ("loc", _) => holds_entries_directly(parent),
        _ => false,
    })
}
