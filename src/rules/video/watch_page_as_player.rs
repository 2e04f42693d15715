use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("watch-page-as-player", &[Check::Node(&[Kind::PlayerLoc], check)])
        .page(include_str!("../../../rules/video/watch-page-as-player.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(player) = node.url().and_then(super::players::embed_for) {
        findings.add(
            node.value_span(),
            format!("{} is a page for watching, not a player to embed", node.quoted()),
            format!("write {}", quote(&player)),
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:player_loc>{}</video:player_loc>")
        .pass(&["https://www.youtube.com/embed/a1", "https://player.vimeo.com/video/1"])
        .fail(&[
            "https://www.youtube.com/watch?v=a1&amp;t=1",
            "https://youtu.be/a1",
            "https://vimeo.com/1",
        ]);
}
