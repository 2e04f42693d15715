//! The URLs of the large video platforms.

use crate::rules::prelude::*;

fn host<'a>(url: Url<'a>) -> &'a str {
    url.origin.host.trim_start_matches("www.").trim_start_matches("m.")
}

pub fn is_embed(url: Url) -> bool {
    match host(url) {
        "youtube.com" | "youtube-nocookie.com" | "dailymotion.com" => {
            url.path().starts_with("/embed/")
        }
        other => other == "player.vimeo.com",
    }
}

/// The player for the video that a watch page shows.
pub fn embed_for(url: Url) -> Option<String> {
    let path = url.path().trim_matches('/');
    let (player, video) = match host(url) {
        "youtube.com" if path == "watch" => (
            "www.youtube.com/embed",
            url.parameters().find_map(|(_, span)| span.of(url.text).strip_prefix("v="))?,
        ),
        "youtube.com" => ("www.youtube.com/embed", path.strip_prefix("shorts/")?),
        "youtu.be" => ("www.youtube.com/embed", path),
        "vimeo.com" if path.parse::<u64>().is_ok() => ("player.vimeo.com/video", path),
        "dailymotion.com" => ("www.dailymotion.com/embed/video", path.strip_prefix("video/")?),
        _ => return None,
    };
    Some(format!("https://{player}/{video}"))
}
