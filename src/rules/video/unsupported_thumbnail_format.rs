use crate::rules::prelude::*;
use crate::value::url::{NOT_IMAGE_EXTENSIONS, VIDEO_EXTENSIONS};

pub const RULE: Rule =
    Rule::warning("unsupported-thumbnail-format", &[Check::Node(&[Kind::Thumbnail], check)])
        .page(include_str!("../../../rules/video/unsupported-thumbnail-format.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.url().is_some_and(|url| {
        url.has_extension(NOT_IMAGE_EXTENSIONS) || url.has_extension(VIDEO_EXTENSIONS)
    }) {
        findings.add(
            node.value_span(),
            format!("{} is not a picture that Google can show", node.quoted()),
            "give a BMP, GIF, JPEG, PNG, WebP, SVG or AVIF thumbnail",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:thumbnail_loc>https://www.example.com/{}</video:thumbnail_loc>")
        .pass(&["a.webp", "a"])
        .fail(&["a.tiff"]);
}
