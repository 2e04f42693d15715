//! Where links lead and which pictures are shown, without what each build adds to their URLs.

use itertools::Itertools;

use super::super::tags::Tag;
use crate::value::url::page_stem;

/// The parameters with which a build gets its files past caches.
const VERSIONS: [&str; 9] = ["v", "ver", "version", "rev", "t", "ts", "hash", "dpl", "_"];

/// The target, and whether it is a page of the site. `None` for a link within the page.
pub fn of_link(href: &str, origin: &str) -> Option<(String, bool)> {
    let url = without_origin(href.split('#').next().filter(|url| !url.is_empty())?, origin);
    let (path, query) = url.split_at(url.find('?').unwrap_or(url.len()));
    let page = page_stem(path);
    Some(match () {
        // On another host, `?v=` may name a video.
        () if path.contains(':') || path.starts_with("//") => (url.into(), false),
        () if is_file(page) => (of_file(url, origin), false),
        () => ([page, query].concat(), true),
    })
}

/// The picture, video or frame that an element shows.
pub fn shown_by(tag: &Tag, origin: &str) -> Option<String> {
    // A picture that is loaded late has a placeholder in `src`.
    let source = || {
        ["data-src", "data-lazy-src", "data-original", "src", "srcset"]
            .into_iter()
            .find_map(|name| tag.attribute(name))
    };
    match &tag.name[..] {
        b"img" => Some(of_file(source().unwrap_or_default(), origin)),
        b"video" | b"audio" | b"source" => Some(of_file(tag.attribute("src")?, origin)),
        b"iframe" | b"embed" => Some(of_link(source()?, origin)?.0),
        _ => None,
    }
}

pub fn of_file(url: &str, origin: &str) -> String {
    let url = without_origin(url, origin);
    let Some((path, query)) = url.split_once('?') else { return url.into() };
    let is_version = |parameter: &&str| {
        parameter.split_once('=').is_none_or(|(name, _)| VERSIONS.contains(&name))
    };
    [path].into_iter().chain(query.split('&').filter(|parameter| !is_version(parameter))).join("&")
}

pub fn is_file(url: &str) -> bool {
    let name = url.split('?').next().and_then(|path| path.rsplit('/').next());
    let extension = name.and_then(|name| name.rsplit_once('.')).map(|(_, extension)| extension);
    extension.is_some_and(|own| {
        own.starts_with(char::is_alphabetic) && !["php", "asp", "aspx", "jsp"].contains(&own)
    })
}

/// A preview has another origin than the site.
fn without_origin<'a>(url: &'a str, origin: &str) -> &'a str {
    url.strip_prefix(origin)
        .filter(|rest| rest.is_empty() || rest.starts_with(['/', '?']))
        .unwrap_or(url)
}
