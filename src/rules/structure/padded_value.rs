use super::padding::check;
use crate::model::Content;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("padded-value", &[Check::Where(is_token, check)])
    .fix(Safety::Safe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::Padded))
    .page(include_str!("../../../rules/structure/padded-value.md"));

/// Whether padding is reported for this kind. Prose may be padded, and `changefreq` has a stricter
/// rule.
fn is_token(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind.shape().content,
        Content::Url | Content::Date | Content::Decimal | Content::Language
    ) || matches!(
        kind,
        FamilyFriendly
            | RequiresSubscription
            | Live
            | Relationship
            | Restriction
            | Platform
            | NewsLanguage
    )
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<video:title> A </video:title>"])
        .fail(&["<loc> https://www.example.com/ </loc>", "<priority>1 </priority>"]);
}
