use itertools::Itertools;

use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("padded-news-name", &[Check::Node(&[Kind::PublicationName], check)])
        .fix(Safety::Safe)
        .page(include_str!("../../../rules/news/padded-news-name.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(name) = node.value() else { return };
    let plain = name.split_ascii_whitespace().join(" ");
    let (place, fix) = match node.padded_text() {
        padded if padded != name => ("around it", node.trim_edits().map(Vec::from_iter)),
        _ if plain != name => ("to spare between its words", None),
        _ => return,
    };
    findings
        .add(
            node.content_span(),
            format!("the publication's name {} has whitespace {place}", node.quoted()),
            format!("write exactly {}: Google News compares the name, spaces too", quote(&plain)),
        )
        .group_by(name)
        .fix(Safety::Safe, fix.unwrap_or_default());
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<news:name>{}</news:name>")
        .pass(&["Example Daily", "<![CDATA[Example Daily]]>"])
        .fail(&["Example Daily ", "<![CDATA[ Example Daily]]>", "Example  Daily"]);
}
