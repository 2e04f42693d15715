use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::error("video-same-as-page", &[Check::Node(&[Kind::ContentLoc, Kind::PlayerLoc], check)])
        .page(include_str!("../../../rules/video/video-same-as-page.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.is_same_url_as_page() {
        findings.add(
            node.value_span(),
            format!("{} is the page's own URL", node.name()),
            "give the URL of the media file, or of the player that the page embeds",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:player_loc>{}</video:player_loc>")
        .pass(&["https://www.example.com/?embed"])
        .fail(&["https://www.example.com/", "https://www.example.com"]);
}
