use crate::model::limits::TAGS_OF_VIDEO;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("too-many-video-tags", &[Check::Node(&[Kind::Video], check)])
    .page(include_str!("../../../rules/video/too-many-video-tags.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(tag) = node.child_past(Kind::Tag, TAGS_OF_VIDEO) {
        let message = format!(
            "the video has {}, over the limit of {TAGS_OF_VIDEO}",
            count(node.all(Kind::Tag).count(), "tag")
        );
        findings
            .add(tag.name_span(), message, "keep those that describe it best")
            .label("the first one too many");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["{<video:tag>a</video:tag> * 32}"])
        .fail(&["{<video:tag>a</video:tag> * 33}"]);
}
