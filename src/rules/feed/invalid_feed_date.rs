use crate::rules::prelude::*;
use crate::value::date::Precision;

pub const RULE: Rule = Rule::warning(
    "invalid-feed-date",
    &[Check::Node(&[Kind::PubDate, Kind::Updated, Kind::Modified], check)],
)
.page(include_str!("../../../rules/feed/invalid-feed-date.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let (least, help) = match node.kind() {
        Kind::PubDate => (
            Precision::Second,
            "write an RFC 822 date with the right weekday, as in `Mon, 06 May 2024 08:00:00 GMT`",
        ),
        Kind::Updated => (
            Precision::Second,
            "write an RFC 3339 date with seconds and a zone, as in `2024-05-06T08:00:00Z`",
        ),
        _ => (Precision::Day, "write a W3C datetime, as in `2024-05-06T08:00:00Z`"),
    };
    if node.reading() != Reading::Spoiled && node.date().is_none_or(|date| date.precision < least) {
        findings.add(
            node.value_span(),
            format!("{} is not a valid {}", node.quoted(), node.name()),
            help,
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(
            "<rss version='2.0'><channel><item><link>https://www.example.com/</link><pubDate>{}</pubDate></item></\
             channel></rss>",
        )
        .pass(&["Mon, 06 May 2024 07:08:09 GMT", "6 May 2024 07:08 +0100"])
        .fail(&["2024-05-06", "Mon, 31 Jun 2024 07:08:09 GMT"]);
}
