use super::required::missing;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::error("missing-loc", &[Check::Node(&[Kind::Url, Kind::Sitemap], check)])
        .page(include_str!("../../../rules/structure/missing-loc.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if missing(node, &node.kind().shape().children[..1]).next().is_some() {
        findings.add(
            node.name_span(),
            format!("{} has no `loc`", node.name()),
            "add `<loc>` with the absolute URL, or remove the entry",
        );
    }
}
