use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("invalid-media-rss", &[Check::Node(&[Kind::Item], check)])
    .page(include_str!("../../../rules/feed/invalid-media-rss.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let videos = || node.descendants().filter(|node| node.kind() == Kind::MediaContent);
    let Some(first) = videos().next() else { return };
    // Media RSS allows these elements in `media:content`, in `media:group` or in the item.
    let find = |kind| node.descendants().find(|node| node.kind() == kind);
    let is_filled = |part: Node| {
        part.child(Kind::MediaUrl).is_some()
            || (part.kind() != Kind::MediaThumbnail && part.reading() != Reading::Empty)
    };
    for restriction in node.descendants().filter(|part| part.kind() == Kind::MediaRestriction) {
        for kind in [Kind::MediaRelationship, Kind::MediaRestrictionType]
            .into_iter()
            .filter(|&kind| restriction.child(kind).is_none())
        {
            findings
                .add(
                    restriction.name_span(),
                    format!("{} has no `{}` attribute", restriction.name(), kind.shape().name),
                    "give it both `relationship` and `type`, as in `relationship=\"allow\" \
                     type=\"country\"`",
                )
                .label("says nothing");
        }
    }
    for kind in [Kind::MediaTitle, Kind::MediaDescription, Kind::MediaThumbnail]
        .into_iter()
        .filter(|&kind| !node.descendants().any(|part| part.kind() == kind && is_filled(part)))
    {
        let name = kind.usual_name();
        findings
            .add(
                first.name_span(),
                format!("the video has no `{name}`, or an empty one"),
                format!("add `<{name}>`: Google drops the video without it"),
            )
            .label("incomplete");
    }
    for (kind, most) in [(Kind::MediaTitle, 100), (Kind::MediaDescription, 2048)] {
        if let Some(text) = find(kind)
            && let Some(length) = text.length_past(most)
        {
            let message = format!(
                "{} has {}, over the limit of {}",
                text.name(),
                count(length, "character"),
                thousands(most)
            );
            findings.add(text.value_span(), message, "shorten it").label("too long");
        }
    }
    let player = find(Kind::MediaPlayer).and_then(|player| player.child(Kind::MediaUrl));
    for video in videos().filter(|video| player.is_none() && video.child(Kind::MediaUrl).is_none())
    {
        findings
            .add(
                video.name_span(),
                "the video has no location",
                "give `media:content` a `url`, or add `<media:player url=\"…\"/>`",
            )
            .label("nothing to play");
    }
    if let Some(player) = player.filter(|player| player.is_same_url_as_page()) {
        findings
            .add(
                player.value_span(),
                "the player's URL is the item's own link",
                "give the URL of the player that the page embeds",
            )
            .label("the page itself");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<rss version='2.0' \
         xmlns:m='http://search.yahoo.com/mrss/'><channel><item><link>https://www.example.com/a</link>{}</item></channel></rss>")
        .pass(&[
            "<m:content \
             url='https://www.example.com/a.mp4'/><m:title>T</m:title><m:description>D</m:description><m:thumbnail \
             url='https://www.example.com/a.jpg'/>",
            "<m:content url='https://www.example.com/a.jpg'/>",
        ])
        .fail(&[
            "<m:content url='https://www.example.com/a.mp4'/>",
            "<m:content \
             medium='video'/><m:title>T</m:title><m:description>D</m:description><m:thumbnail \
             url='https://www.example.com/a.jpg'/>",
        ]);
}
