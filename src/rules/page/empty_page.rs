use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("empty-page", &[Check::Observed(Kind::PAGES, check)])
    .yields_to(&[&super::noindex_page::RULE])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/empty-page.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if seen.first_record().body() == Some(Body::Empty) {
        findings.add(
            node.value_span(),
            format!("the page {} is empty", node.quoted()),
            "look for a template that fails in silence, or leave the page out: search engines \
             take it for missing",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /a")
        .pass(&["/a A", "/a [content-type: application/pdf]"])
        .fail(&["/a", "/a 204"]);
}
