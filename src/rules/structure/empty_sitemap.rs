use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("empty-sitemap", &[Check::Sitemap(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/structure/empty-sitemap.md"));

fn check(file: &File, findings: &mut Findings) {
    if file.document.is_plainly_empty() && !file.is_for_news() {
        let help = "check the generator's site URL and its list of pages; if there is really \
                    nothing to list, do not publish the file";
        findings.add(file.document.root_span(), "the sitemap lists nothing", help);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&[
            "/sitemap-news.xml <urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'/>",
            "/sitemap.xml <urlset \
             xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'><page/></urlset>",
        ])
        .fail(&[
            "/sitemap.xml <urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'/>",
            "/sitemap.xml <sitemapindex xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'/>",
        ]);
}
