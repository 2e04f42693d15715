use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("deprecated-element", &[Check::Node(DEPRECATED, check)])
    .page(include_str!("../../../rules/structure/deprecated-element.md"));

const DEPRECATED: &[Kind] = {
    use Kind::*;
    &[
        ImageCaption,
        ImageGeoLocation,
        ImageTitle,
        ImageLicense,
        Category,
        GalleryLoc,
        Price,
        TvShow,
        AllowEmbed,
        Autoplay,
        ContentSegmentLoc,
        VideoId,
        Access,
        Genres,
        Keywords,
        StockTickers,
        Mobile,
    ]
};

fn check(node: Node, file: &File, findings: &mut Findings) {
    if matches!(node.kind(), Kind::ImageCaption | Kind::ImageTitle)
        && file.context.has_engine(Engine::Yandex)
    {
        return;
    }
    findings
        .add(
            node.name_span(),
            format!("Google no longer reads {}", node.name()),
            "remove it to make the file smaller",
        )
        .group_by(node.kind());
}

#[test]
fn cases() {
    Cases::of(&RULE).pass(&["<video:tag>a</video:tag>"]).fail(&[
        "<video:category>a</video:category>",
        "<image:image><image:loc>https://www.example.com/a.png</image:loc><image:title>A</image:title></image:image>",
    ]);
}
