//! A picture in a format that Google cannot use: a hint for an image, and a warning for a thumbnail.

use crate::rules::prelude::*;
use crate::value::url::{NOT_IMAGE_EXTENSIONS, VIDEO_EXTENSIONS};

pub fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(url) = node.url() else { return };
    let is_thumbnail = node.kind() == Kind::Thumbnail;
    if !(url.has_extension(NOT_IMAGE_EXTENSIONS)
        || is_thumbnail && url.has_extension(VIDEO_EXTENSIONS))
    {
        return;
    }
    let (fault, help) = if is_thumbnail {
        (
            "a picture that Google can show",
            "give a BMP, GIF, JPEG, PNG, WebP, SVG or AVIF thumbnail",
        )
    } else {
        (
            "in a format that Google Images indexes",
            "list a BMP, GIF, JPEG, PNG, WebP, SVG or AVIF file",
        )
    };
    findings.add(node.value_span(), format!("{} is not {fault}", node.quoted()), help);
}
