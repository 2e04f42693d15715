use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("missing-feed-link", &[Check::Node(&[Kind::Item, Kind::FeedEntry], check)])
        .page(include_str!("../../../rules/feed/missing-feed-link.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.loc().is_none() && node.reading() != Reading::Spoiled {
        let help = if node.kind() == Kind::Item {
            "add `<link>` with the page's URL"
        } else {
            "add `<link href=\"…\"/>` with the page's URL"
        };
        findings.add(node.name_span(), format!("{} has no link to a page", node.name()), help);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(
            "<feed xmlns='http://www.w3.org/2005/Atom'><entry><link href='https://www.example.com/' {}/></entry></feed>",
        )
        .pass(&["rel='alternate'", "type='text/html'"])
        .fail(&["rel='self'"]);
}
