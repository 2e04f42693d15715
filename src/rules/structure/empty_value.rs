use crate::model::{Content, Occurs};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("empty-value", &[Check::Where(needs_value, check)])
    .fix(Safety::Safe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::Empty))
    .page(include_str!("../../../rules/structure/empty-value.md"));

fn needs_value(kind: Kind) -> bool {
    use Content::*;
    // Other rules handle an empty restriction, which has a meaning, and an empty `Sitemap:` line.
    matches!(kind.shape().content, Text | Url | Date | Decimal | Language)
        && !matches!(kind, Kind::Restriction | Kind::RobotsLoc)
}

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.reading() != Reading::Empty {
        return;
    }
    let kind = node.kind();
    let is_location = |node: &Node| matches!(node.kind(), Kind::ContentLoc | Kind::PlayerLoc);
    let is_only_location = is_location(&node)
        && !node
            .parent()
            .children()
            .take(1000)
            .any(|other| is_location(&other) && other.value().is_some());
    let is_required = kind.is_loc()
        || is_only_location
        || Kind::all().any(|parent| parent.allows(kind) == Some(Occurs::Once));
    let is_removable = !is_required && !kind.is_attribute() && node.children().next().is_none();
    let help = if kind == Kind::Href {
        "give it the translation's URL, or leave out the whole link if the page has none"
    } else if is_required {
        "give it a value: the generator had none to write here"
    } else {
        "give it a value, or leave it out"
    };
    findings
        .add(node.name_span(), format!("{} is empty", node.name()), help)
        .group_by(kind)
        .fix(Safety::Safe, if is_removable { node.removal() } else { None });
}

#[test]
fn cases() {
    Cases::of(&RULE).pass(&["<priority><![CDATA[0]]></priority>"]).fail(&[
        "<lastmod/>",
        "<loc> </loc>",
        "<video:content_loc/>",
        "<video:player_loc/>",
    ]);
}
