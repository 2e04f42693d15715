use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("sitemap-as-page", &[Check::Observed(Kind::PAGES, check)])
    .yields_to(&[&crate::rules::url::not_a_page::RULE])
    .harm(Harm::HidesPages)
    .page(include_str!("../../../rules/page/sitemap-as-page.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if seen.first_record().body() == Some(Body::Sitemap) {
        findings.add(
            node.value_span(),
            format!("{} is a sitemap, and is listed as a page", node.quoted()),
            "name it in a `sitemapindex` or in robots.txt: crawlers do not read a sitemap that a \
             `urlset` lists",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /a")
        .pass(&["/a <p>urlset</p>", "/a [content-type: application/xml] <note/>"])
        .fail(&["/a urls /b", "/a [content-type: text/xml] index /b.xml"]);
}
