//! Where links lead and which pictures are shown, without what each build adds to their URLs.

use itertools::Itertools;

use super::super::tags::Tag;
use crate::value::url::page_stem;

/// The query parameters that builds add for cache busting.
const CACHE_BUSTERS: [&str; 9] = ["v", "ver", "version", "rev", "t", "ts", "hash", "dpl", "_"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    ToOwnPage,
    Other,
}

/// Puts where the link leads in `target`. `None` for a link within the page.
pub fn of_link(href: &str, origin: &str, target: &mut String) -> Option<Link> {
    let before = |mark, text: &str| memchr::memchr(mark, text.as_bytes()).unwrap_or(text.len());
    let url = Some(&href[..before(b'#', href)]).filter(|url| !url.is_empty())?;
    let url = without_origin(url, origin);
    let (path, query) = url.split_at(before(b'?', url));
    let page = page_stem(path);
    target.clear();
    if before(b':', path) < path.len() || path.starts_with("//") {
        // On another host, `?v=` may name a video.
        target.push_str(url);
    } else if is_file(page) {
        target.push_str(&of_file(url, origin));
    } else {
        target.extend([page, query]);
        return Some(Link::ToOwnPage);
    }
    Some(Link::Other)
}

/// The picture, video or frame that an element shows.
pub fn shown_by(tag: &Tag, origin: &str) -> Option<String> {
    // A lazy-loaded picture has a placeholder in `src`.
    let source = || {
        ["data-src", "data-lazy-src", "data-original", "src", "srcset"]
            .into_iter()
            .find_map(|name| tag.attribute(name))
    };
    match &tag.name[..] {
        b"img" => Some(of_file(source().unwrap_or_default(), origin)),
        b"video" | b"audio" | b"source" => Some(of_file(tag.attribute("src")?, origin)),
        b"iframe" | b"embed" => {
            let mut target = String::new();
            of_link(source()?, origin, &mut target).map(|_| target)
        }
        _ => None,
    }
}

pub fn of_file(url: &str, origin: &str) -> String {
    let url = without_origin(url, origin);
    let Some((path, query)) = url.split_once('?') else { return url.into() };
    let is_version = |parameter: &&str| {
        parameter.split_once('=').is_none_or(|(name, _)| CACHE_BUSTERS.contains(&name))
    };
    [path].into_iter().chain(query.split('&').filter(|parameter| !is_version(parameter))).join("&")
}

pub fn is_file(path: &str) -> bool {
    let last_mark = memchr::memrchr2(b'.', b'/', path.as_bytes());
    let extension = last_mark.and_then(|mark| path[mark..].strip_prefix('.'));
    extension.is_some_and(|extension| {
        extension.starts_with(char::is_alphabetic)
            && !["php", "asp", "aspx", "jsp"].contains(&extension)
    })
}

/// The origin is dropped so that a preview deployment gets the same fingerprint as the site.
fn without_origin<'a>(url: &'a str, origin: &str) -> &'a str {
    url.strip_prefix(origin)
        .filter(|rest| rest.is_empty() || rest.starts_with(['/', '?']))
        .unwrap_or(url)
}
