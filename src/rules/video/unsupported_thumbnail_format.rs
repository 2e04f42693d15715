use crate::rules::image::format::check;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("unsupported-thumbnail-format", &[Check::Node(&[Kind::Thumbnail], check)])
        .page(include_str!("../../../rules/video/unsupported-thumbnail-format.md"));

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:thumbnail_loc>https://www.example.com/{}</video:thumbnail_loc>")
        .pass(&["a.webp", "a"])
        .fail(&["a.tiff"]);
}
