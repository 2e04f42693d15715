use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("url-fragment", &[Check::Node(Kind::LINKS, check)])
    .fix(Safety::Unsafe)
    .yields_to(&[&super::illegal_url_character::RULE])
    .only_if(|chunk, _| chunk.summary.has_mark(Mark::Fragment))
    .page(include_str!("../../../rules/url/url-fragment.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(url) = node.url_with(Mark::Fragment)
        && let Some(start) = url.text.find('#')
    {
        let fragment = Span::new(start, url.text.len());
        findings
            .add(
                node.span_of(fragment),
                format!("{} has a fragment", node.quoted()),
                "list the page without it: crawlers drop everything from the `#`",
            )
            .fix(Safety::Unsafe, node.edit(fragment, ""));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE).each_in(Cases::URL).pass(&["https://www.example.com/a%23b"]).fail(&[
        "https://www.example.com/a#b",
        "https://www.example.com/#",
        "https://www.example.com/#/route",
    ]);
}
