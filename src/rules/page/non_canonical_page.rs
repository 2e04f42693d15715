use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("non-canonical-page", &[Check::Observed(Kind::PAGES, check)])
    .yields_to(&[
        &super::redirected_page::RULE,
        &super::noindex_page::RULE,
        &super::conflicting_canonicals::RULE,
        &super::soft_404::RULE,
        &super::noindex_site::RULE,
        &super::foreign_canonicals::RULE,
    ])
    .needs(&[Evidence::PageLinks])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/non-canonical-page.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let canonicals = &seen.first_record().directives().canonicals;
    let Some(canonical) = canonicals.iter().find(|link| *link.url != *node.text()) else { return };
    let message = format!(
        "{} names {} as its canonical URL{}",
        node.quoted(),
        quote(&canonical.url),
        canonical.source()
    );
    let target = seen.survey.observation(canonical.key);
    match target.and_then(|target| seen.survey.verdict(target.end).why_dead()) {
        Some(cause) => findings
            .add(
                node.value_span(),
                format!("{message}, and that page is dead: {cause}"),
                "correct the page's `rel=\"canonical\"`: as it is, neither URL can be indexed",
            )
            .label("a dead canonical"),
        _ => {
            let advice =
                canonical.address().and_then(|url| super::advice::why_not_listable(&url, seen));
            let (label, help) = advice.unwrap_or(("", "list the canonical URL".into()));
            findings
                .add(
                    node.value_span(),
                    message,
                    help + "; or correct the page's `rel=\"canonical\"`",
                )
                .label(label)
        }
    }
    .group_by(canonical.is_in_header);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_as("a/b.html")
        .pass(&["<link rel=canonical href=/a/b>", "<body><link rel=canonical href=/c>"])
        .fail(&[
            "<link rel=canonical href=/gone>",
            "<link rel=canonical href=/a/b/>",
            "<link rel=canonical href=http://www.example.com/a/b>",
        ]);
}

#[test]
fn cases_of_advice() {
    Cases::of(&RULE).named("advice").on_server("/sitemap.xml urls /a /b | /b B").fail(&[
        "/a <link rel=canonical href=/b>",
        "/a <link rel=canonical href=https://blog.example.org/a>",
    ]);
}
