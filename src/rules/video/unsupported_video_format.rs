use super::players;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("unsupported-video-format", &[Check::Node(&[Kind::ContentLoc], check)])
        .fix(Safety::Unsafe)
        .yields_to(&[&super::video_same_as_page::RULE])
        .page(include_str!("../../../rules/video/unsupported-video-format.md"));

/// Only extensions that are certainly not a supported video: a script such as `.php` may serve one.
const NOT_VIDEO_EXTENSIONS: &str = "html htm swf flv jpg jpeg png gif webp mp3 pdf";

fn check(node: Node, file: &File, findings: &mut Findings) {
    let Some(url) = node.url() else { return };
    if players::is_embed(url) {
        let has_player = node.parent().child(Kind::PlayerLoc).is_some();
        let renaming = if has_player { None } else { rename_to_player_loc(node, file) };
        findings
            .add(
                node.value_span(),
                format!("{} is a player, not a video file", node.quoted()),
                "give it as `video:player_loc`",
            )
            .label("a player")
            .fix(Safety::Unsafe, renaming.into_iter().flatten());
    } else if url.has_extension(NOT_VIDEO_EXTENSIONS)
        || players::embed_for(url).is_some()
        || url.origin.host == "vimeo.com"
    {
        findings.add(
            node.value_span(),
            format!("{} is not a video file that Google reads", node.quoted()),
            "give a file such as MP4 or WebM here, and a player's page in `video:player_loc`",
        );
    }
}

fn rename_to_player_loc(node: Node, file: &File) -> Option<[Edit; 2]> {
    let name = node.name_span().of(file.text());
    let renamed = format!("{}player_loc", name.strip_suffix("content_loc")?);
    let end_tag = Span::new(node.content_span().end(), node.span().end());
    (end_tag.of(file.text()) == format!("</{name}>")).then(|| {
        [
            Edit::replace(node.name_span(), &*renamed),
            Edit::replace(end_tag, format!("</{renamed}>")),
        ]
    })
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:content_loc>{}</video:content_loc>")
        .pass(&["https://www.example.com/a.m3u8", "https://www.example.com/stream/1"])
        .fail(&[
            "https://www.example.com/a.html",
            "https://www.example.com/a.swf",
            "https://player.vimeo.com/video/1",
        ]);
}
