use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("unsupported-video-format", &[Check::Node(&[Kind::ContentLoc], check)])
        .yields_to(&[&super::video_same_as_page::RULE])
        .page(include_str!("../../../rules/video/unsupported-video-format.md"));

/// Only what is surely no video file: a script such as `.php` may well serve one.
const NOT_VIDEO_EXTENSIONS: &str = "html htm swf flv jpg jpeg png gif webp mp3 pdf";
const WATCH_PAGES: [&str; 4] =
    ["youtube.com/watch", "youtube.com/embed/", "//youtu.be/", "//vimeo.com/"];

fn check(node: Node, _: &File, findings: &mut Findings) {
    let is_no_file = |url: Url| {
        url.has_extension(NOT_VIDEO_EXTENSIONS)
            || WATCH_PAGES.iter().any(|page| url.text.contains(page))
    };
    if node.url().is_some_and(is_no_file) {
        findings.add(
            node.value_span(),
            format!("{} is not a video file that Google reads", node.quoted()),
            "give a file such as MP4 or WebM here, and a player's page in `video:player_loc`",
        );
    }
}
