//! What one page, or one thumbnail, says about itself.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::model::{Engine, FactKind, Page};
use crate::parse::{Head, forbids_indexing};
use crate::site::handle::Handle;
use crate::site::http::{drain, headers, redirect};
use crate::site::place::{Miss, Place};
use crate::value::url::Address;

/// A picture gives its size near its start, though metadata may come first.
const IMAGE_HEADER_BYTES: u64 = 256 << 10;

/// What is amiss with the page that the site publishes at `url`.
pub fn page(
    place: &Place,
    handle: &Handle,
    url: &Address,
    address: &Address,
    engines: &[Engine],
) -> Result<Option<Page>, Miss> {
    let (Handle::Remote(served_at), Place::Server { client, .. }) = (handle, place) else {
        let Handle::Disk(path) = handle else { return Ok(None) };
        return Ok(judge(&head_of_file(path, engines)?, url));
    };
    let mut response = client.get(served_at)?;
    let published = |target: Address| place.publish(address, &Handle::Remote(target));
    let by_header = if let Some(location) = redirect(&response) {
        Some(Page::Redirects(
            served_at
                .join(&location)
                .and_then(published)
                .map_or(location, |target| target.to_string()),
        ))
    } else if headers(&response, "x-robots-tag").any(|value| forbids_indexing(&value, engines)) {
        Some(Page::NoIndex("its `X-Robots-Tag` header"))
    } else {
        None
    };
    let linked = headers(&response, "link").find_map(|links| canonical_link(&links));
    let is_html = response.body().mime_type().is_none_or(|media_type| media_type.contains("html"));
    let mut body = response.body_mut().as_reader();
    let mut head = Head::default();
    if is_html && by_header.is_none() {
        head = Head::read(&mut body, engines).map_err(|cause| client.failure(cause.into()))?;
    }
    drain(body);
    head.canonical = head.canonical.or(linked);
    Ok(by_header.or_else(|| judge(&head, url)))
}

pub fn is_html(path: &Path) -> bool {
    path.extension().is_none_or(|extension| {
        ["html", "htm", "xhtml"].iter().any(|html| extension.eq_ignore_ascii_case(html))
    })
}

pub fn head_of_file(path: &Path, engines: &[Engine]) -> Result<Head, Miss> {
    if !is_html(path) {
        return Ok(Head::default());
    }
    File::open(path)
        .and_then(|file| Head::read(file, engines))
        .map_err(|cause| Miss::Unchecked(cause.to_string()))
}

/// The first thing that keeps a page out of the index under this URL. A redirect stub is often also
/// `noindex` and canonical elsewhere, and is one fault.
pub fn judge(head: &Head, url: &Address) -> Option<Page> {
    let base = head.base.as_ref().and_then(|base| url.join(base));
    let elsewhere = |href: &Option<String>| {
        base.as_ref().unwrap_or(url).join(href.as_ref()?).filter(|target| !target.is_like(url))
    };
    (elsewhere(&head.refresh).map(|target| Page::Redirects(target.to_string())))
        .or_else(|| head.is_noindex.then_some(Page::NoIndex("a meta tag")))
        .or_else(|| elsewhere(&head.canonical).map(|target| Page::Canonical(target.to_string())))
}

/// The URL in `<https://…>; rel="canonical"`.
fn canonical_link(links: &str) -> Option<String> {
    let mut links = links.split('<').filter_map(|link| link.split_once('>'));
    let is_canonical = |parameters: &str| {
        parameters.to_ascii_lowercase().replace(['"', ' '], "").contains("rel=canonical")
    };
    links.find(|(_, parameters)| is_canonical(parameters)).map(|(url, _)| url.to_owned())
}

pub fn image_size(place: &Place, handle: &Handle) -> Option<FactKind> {
    let mut bytes = Vec::new();
    match (handle, place) {
        (Handle::Disk(path), _) => {
            _ = File::open(path).ok()?.take(IMAGE_HEADER_BYTES).read_to_end(&mut bytes).ok()?
        }
        (Handle::Remote(url), Place::Server { client, .. }) => {
            bytes = client.download(url, IMAGE_HEADER_BYTES as usize).ok()?.1
        }
        _ => return None,
    }
    imagesize::blob_size(&bytes)
        .ok()
        .map(|size| FactKind::ThumbnailSize { width: size.width, height: size.height })
}
