use super::format::check;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::hint("unsupported-image-format", &[Check::Node(&[Kind::ImageLoc], check)])
        .page(include_str!("../../../rules/image/unsupported-image-format.md"));

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<image:image><image:loc>https://www.example.com/{}</image:loc></image:image>")
        .pass(&["a.avif", "a.svg", "a.php?x.tiff", "a"])
        .fail(&["a.TIFF", "a.heic?w=1"]);
}
