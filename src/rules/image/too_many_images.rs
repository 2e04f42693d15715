use crate::model::limits::IMAGES_OF_URL;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("too-many-images", &[Check::Node(&[Kind::Url], check)])
    .only_if(|chunk, _| chunk.summary.holds(Kind::Image))
    .page(include_str!("../../../rules/image/too-many-images.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(image) = node.child_past(Kind::Image, IMAGES_OF_URL) {
        let message = format!(
            "the URL has {}, over the limit of {}",
            count(node.all(Kind::Image).count(), "image"),
            thousands(IMAGES_OF_URL)
        );
        findings
            .add(image.name_span(), message, "list the images that matter most, or split the page")
            .label("the first one too many");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["{<image:image><image:loc>https://www.example.com/a.png</image:loc></image:image> * 1000}"])
        .fail(&["{<image:image><image:loc>https://www.example.com/a.png</image:loc></image:image> * 1001}"]);
}
