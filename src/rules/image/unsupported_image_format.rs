use crate::rules::prelude::*;
use crate::value::url::NOT_IMAGE_EXTENSIONS;

pub const RULE: Rule =
    Rule::hint("unsupported-image-format", &[Check::Node(&[Kind::ImageLoc], check)])
        .page(include_str!("../../../rules/image/unsupported-image-format.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.url().is_some_and(|url| url.has_extension(NOT_IMAGE_EXTENSIONS)) {
        findings.add(
            node.value_span(),
            format!("{} is not in a format that Google Images indexes", node.quoted()),
            "list a BMP, GIF, JPEG, PNG, WebP, SVG or AVIF file",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<image:image><image:loc>https://www.example.com/{}</image:loc></image:image>")
        .pass(&["a.avif", "a.svg", "a.php?x.tiff", "a"])
        .fail(&["a.TIFF", "a.heic?w=1"]);
}
