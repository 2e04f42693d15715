use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("non-canonical-page", &[Check::Observed(Kind::PAGES, check)])
    .yields_to(&[
        &super::redirected_page::RULE,
        &super::noindex_page::RULE,
        &super::conflicting_canonicals::RULE,
        &super::soft_404::RULE,
    ])
    .page(include_str!("../../../rules/page/non-canonical-page.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if let Some(canonical) =
        seen.own().directives().canonicals.iter().find(|url| *url != node.text())
    {
        findings.add(
            node.value_span(),
            format!("{} names {} as its canonical URL", node.quoted(), quote(canonical)),
            "list the canonical URL, or correct the page's `rel=\"canonical\"`",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("a/b.html")
        .pass(&["<link rel=canonical href=/a/b>", "<body><link rel=canonical href=/c>"])
        .fail(&[
            "<link rel=canonical href=/a/b/>",
            "<link rel=canonical href=http://www.example.com/a/b>",
        ]);
}
