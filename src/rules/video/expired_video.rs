use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("expired-video", &[Check::Node(&[Kind::Video], check)])
    .page(include_str!("../../../rules/video/expired-video.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let Some((expiry, date)) =
        node.child(Kind::ExpirationDate).and_then(|expiry| Some((expiry, expiry.date()?)))
    else {
        return;
    };
    let published = node.child(Kind::VideoDate).and_then(Node::date);
    let message = if published.is_some_and(|published| date.latest() < published.timestamp) {
        format!("the video expires on {}, before it is published", expiry.quoted())
    } else if date.latest() < file.context.policy.now {
        format!("the video expired on {}", expiry.quoted())
    } else {
        return;
    };
    findings.add(
        expiry.value_span(),
        message,
        "remove `expiration_date` if the video is still available, or else the video",
    );
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<video:expiration_date>{}</video:expiration_date>")
        .pass(&["2026-12-26T00:00:01Z"])
        .fail(&["2026-12-25T23:59:59Z"]);
}
