use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("conflicting-canonicals", &[Check::Observed(Kind::PAGES, check)])
        .yields_to(&[
            &super::redirected_page::RULE,
            &super::noindex_page::RULE,
            &super::noindex_site::RULE,
        ])
        .harm(Harm::ExcludesPages)
        .page(include_str!("../../../rules/page/conflicting-canonicals.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if let [one, other, ..] = &seen.first_record().directives().canonicals[..] {
        let message = format!(
            "{} names two canonical URLs, {}{} and {}{}",
            node.quoted(),
            quote(&one.url),
            one.source(),
            quote(&other.url),
            other.source()
        );
        findings.add(
            node.value_span(),
            message,
            "keep one: a theme and a plugin, or a tag and a `Link` header, each write their own",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("a/b.html")
        .pass(&["<link rel=canonical href=/a/b><link rel=canonical href=b>"])
        .fail(&["<link rel=canonical href=/a/b><link rel=canonical href=/c>"]);
}
