use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning(
    "missing-media",
    &[Check::Observed(
        &[Kind::Thumbnail, Kind::ImageLoc, Kind::ContentLoc, Kind::PlayerLoc, Kind::MediaUrl],
        check,
    )],
)
.yields_to(&[&super::missing_page::RULE])
.page(include_str!("../../../rules/page/missing-media.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let (what, label) = match node.kind() {
        Kind::ImageLoc => ("image", "no image here"),
        Kind::Thumbnail => ("thumbnail", "no thumbnail here"),
        _ => ("video", "no video here"),
    };
    let cause = match seen.last().error() {
        _ if seen.is_loop => "it redirects in a loop",
        Some(error) if !error.is_inconclusive() => &error.cause,
        _ if what != "video" && matches!(seen.body(), Some(Body::Html(_))) => {
            "a web page answers in its place"
        }
        _ => return,
    };
    findings
        .add(
            node.value_span(),
            format!("the {what} {} cannot be fetched: {cause}", node.quoted()),
            "publish the file, or correct its URL: a build or a cache may have renamed it",
        )
        .label(label);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server(
            "/sitemap.xml <loc>https://www.example.com/</loc><image:image><image:loc>https://www.example.com/a.gif</image:loc></image:image> \
             | / Home",
        )
        .pass(&["/a.gif gif 1 1", "/a.gif 301 /b.gif | /b.gif gif 1 1", "/a.gif 403"])
        .fail(&["/a.gif 404", "/a.gif <!doctype html>", "/a.gif 302 /a.gif"]);
}
