use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("identical-pages", &[Check::Observed(Kind::PAGES, check)])
    .yields_to(&[&super::soft_404::RULE, &super::noindex_page::RULE, &super::noindex_site::RULE])
    .page(include_str!("../../../rules/page/identical-pages.md"));

/// Two may be one page under two spellings, which other rules name.
const FEWEST_PAGES: usize = 3;

fn check(node: Node, seen: &Seen, file: &File, findings: &mut Findings) {
    if let Some(Body::Html(html)) = seen.own().body()
        && let Some(&(pages @ FEWEST_PAGES.., first)) = seen.audit.patterns.bodies.get(&html.hash)
        && seen.page != first
        && !node.is_home(file.context.address.as_ref())
    {
        let message = format!(
            "{} is one of {} listed pages with the very same bytes and no canonical",
            node.quoted(),
            thousands(pages)
        );
        findings
            .add(
                node.value_span(),
                message,
                "give each its own content on the server, or list only the one that they all are",
            )
            .like(html.hash)
            .related("the first", seen.audit.first_listings.get(&first).cloned());
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /p{0..3}")
        .pass(&[
            "/p{0..3} Page {n}",
            "/p{0..2} Same | /p2 Other",
            "/p{0..3} <link rel=canonical href=/>",
        ])
        .fail(&["/p{0..3} Same"]);
}
