use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("small-thumbnail", &[Check::Observed(&[Kind::Thumbnail], check)])
        .page(include_str!("../../../rules/page/small-thumbnail.md"));

const LEAST_WIDTH: u32 = 60;
const LEAST_HEIGHT: u32 = 30;

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if let Some(Body::Picture { width, height }) = seen.body()
        && (width < LEAST_WIDTH || height < LEAST_HEIGHT)
    {
        let message = format!(
            "the thumbnail is {width}×{height} pixels, under Google's {LEAST_WIDTH}×{LEAST_HEIGHT}"
        );
        findings.add(
            node.value_span(),
            message,
            "give a larger picture; this may be a placeholder for lazy loading",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server(
            "/sitemap.xml \
             <loc>https://www.example.com/</loc><video:video><video:thumbnail_loc>https://www.example.com/a.gif</video:thumbnail_loc></video:video> \
             | / Home",
        )
        .pass(&["/a.gif gif 60 30"])
        .fail(&[
            "/a.gif gif 59 30",
            "/a.gif gif 60 29",
            "/sitemap.xml \
             <url><loc>https://www.example.com/a.gif</loc></url><url><loc>https://www.example.com/</loc><video:video><video:thumbnail_loc>https://www.example.com/a.gif</video:thumbnail_loc></video:video></url> \
             | /a.gif [content-type: image/gif] gif 1 1",
        ]);
}
