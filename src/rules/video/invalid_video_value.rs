use super::words::{CAPITALIZED_FLAGS, FLAGS, words};
use crate::rules::prelude::*;
use crate::value::{decimal::Decimal, language};

pub const RULE: Rule = Rule::error(
    "invalid-video-value",
    &[
        Check::Node(&[Kind::VideoDescription, Kind::Uploader], length),
        Check::Node(&[Kind::Duration, Kind::Rating, Kind::ViewCount], number),
        Check::Node(FLAGS, choice),
        Check::Node(&[Kind::Relationship], choice),
        Check::Node(&[Kind::Restriction, Kind::Platform], list),
    ],
)
.fix(Safety::Safe)
.page(include_str!("../../../rules/video/invalid-video-value.md"));

fn length(node: Node, _: &File, findings: &mut Findings) {
    let most = if node.kind() == Kind::Uploader { 255 } else { 2048 };
    if let Some(length) = node.length_past(most) {
        let message = format!(
            "{} has {}, over the limit of {}",
            node.name(),
            count(length, "character"),
            thousands(most)
        );
        findings.add(node.value_span(), message, "shorten it").label("too long");
    }
}

fn number(node: Node, _: &File, findings: &mut Findings) {
    let Some(value) = node.value() else { return };
    let (is_valid, label): (fn(Decimal) -> bool, _) = match node.kind() {
        Kind::Duration => (
            |n| n.is_integer() && n.is_within(1, 28_800),
            "a whole number of seconds from 1 to 28800",
        ),
        Kind::Rating => (|n| n.is_within(0, 5), "a number from 0.0 to 5.0"),
        _ => (|n| n.is_integer() && !n.is_negative(), "a whole number from 0, with no separators"),
    };
    if !node.decimal().is_some_and(is_valid) {
        let meant = Decimal::without_comma(value)
            .filter(|meant| Decimal::parse(meant).is_some_and(is_valid));
        findings
            .add(
                node.value_span(),
                format!("{} is not a valid {}", node.quoted(), node.name()),
                format!("write {label}, or leave the element out"),
            )
            .label(label)
            .fix(Safety::Safe, meant.and_then(|meant| node.edit_value(&meant)));
    }
}

fn choice(node: Node, _: &File, findings: &mut Findings) {
    let choices = if node.kind() == Kind::Relationship { ["allow", "deny"] } else { ["yes", "no"] };
    let is_tolerated =
        |value: &str| node.kind() != Kind::Relationship && CAPITALIZED_FLAGS.contains(&value);
    if let Some(value) =
        node.value().filter(|value| !choices.contains(value) && !is_tolerated(value))
    {
        let meant = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
        findings
            .add(
                node.value_span(),
                format!("{} is not a valid {}", node.quoted(), node.name()),
                format!("write `{}` or `{}`", choices[0], choices[1]),
            )
            .label("not one of the two choices")
            .fix(Safety::Safe, meant.and_then(|meant| node.edit_value(meant)));
    }
}

fn list(node: Node, _: &File, findings: &mut Findings) {
    let (is_valid, label, help): (fn(&str) -> bool, _, _) = match node.kind() {
        Kind::Platform => (
            |word| matches!(word, "web" | "mobile" | "tv"),
            "not a platform",
            "list `web`, `mobile` or `tv`, with spaces between",
        ),
        _ => (
            |word| language::two_letter_country(word).is_some(),
            "not a country",
            "list ISO 3166 codes such as `GB US`, with spaces between",
        ),
    };
    if let Some((word, span)) = words(node).find(|(word, _)| !is_valid(word)) {
        let meant = Some(word.to_ascii_lowercase()).filter(|lower| is_valid(lower));
        findings
            .add(node.span_of(span), format!("{} is {label}", quote(word)), help)
            .label(label)
            .fix(Safety::Safe, meant.and_then(|meant| node.edit(span, &meant)));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&[
            "<video:duration>28800</video:duration>",
            "<video:rating>5.0</video:rating>",
            "<video:view_count>0</video:view_count>",
            "<video:description>{é * 2048}</video:description>",
        ])
        .fail(&[
            "<video:duration>28801</video:duration>",
            "<video:duration>0</video:duration>",
            "<video:duration>1:30</video:duration>",
            "<video:rating>5.1</video:rating>",
            "<video:view_count>-1</video:view_count>",
            "<video:live>true</video:live>",
            "<video:description>{é * 2049}</video:description>",
            "<video:platform relationship='allow'>web phone</video:platform>",
        ]);
}
