use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("missing-video-location", &[Check::Node(&[Kind::Video], check)])
    .page(include_str!("../../../rules/video/missing-video-location.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.video_location().is_none() && node.entry().reading() != Reading::Spoiled {
        findings.add(
            node.name_span(),
            format!("{} does not say where the video is", node.name()),
            "add `<video:content_loc>` with the media file, or `<video:player_loc>` with a player",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:video>{}</video:video>")
        .pass(&["<video:player_loc>https://www.example.com/a</video:player_loc>"])
        .fail(&["<video:title>A</video:title>"]);
}
