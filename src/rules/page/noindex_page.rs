use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("noindex-page", &[Check::Observed(Kind::PAGES, check)])
    .yields_to(&[&super::redirected_page::RULE, &super::noindex_site::RULE, &super::soft_404::RULE])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/noindex-page.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if let Some((by, rule)) = &seen.first_record().directives().noindex {
        findings
            .add(
                node.value_span(),
                format!("{} is marked `noindex` by {by}", node.quoted()),
                "leave it out of the sitemap, or remove `noindex` if it should be found",
            )
            .group_by((by, rule))
            .related("set", rule.clone());
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("a/b.html")
        .pass(&[
            "<meta name=robots content=nofollow>",
            "<!-- <meta name=robots content=noindex> -->",
            "<meta name=otherbot content=noindex>",
        ])
        .fail(&[
            "<meta name=ROBOTS content='follow, NOINDEX'>",
            "<body><meta name=googlebot content=none>",
        ]);
}
