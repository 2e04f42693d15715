use crate::rules::prelude::*;
use crate::value::url::HostClass;

pub const RULE: Rule =
    Rule::warning("foreign-uploader", &[Check::Node(&[Kind::UploaderInfo], check)])
        .page(include_str!("../../../rules/video/foreign-uploader.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some((info, page)) = node.origin().zip(node.loc().and_then(Node::origin)) else { return };
    let [page_host, info_host] =
        [page, info].map(|origin| format!(".{}", origin.host.trim_start_matches("www.")));
    if !page_host.ends_with(&info_host)
        && !info_host.ends_with(&page_host)
        && ![info.class, page.class].contains(&HostClass::Local)
    {
        findings.add(
            node.origin_span(),
            format!("the uploader's page is not on {}", quote(&page.host)),
            "point `info` at a page on the video's own domain, or remove the attribute",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:uploader info='{}'>A</video:uploader>")
        .pass(&["https://www.example.com/a", "https://people.example.com/a"])
        .fail(&["https://example.net/a"]);
}
