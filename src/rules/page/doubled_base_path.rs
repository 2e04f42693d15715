use crate::model::BasePath;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("doubled-base-path", &[Check::Fact(check)])
    .needs(&[Evidence::BasePath])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/doubled-base-path.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let (FactKind::BasePath(BasePath::Doubled), Some(address)) =
        (&fact.kind, &file.context.address)
    {
        let message = format!("the URLs have the site's base path {} twice", quote(address.path()));
        findings
            .add_about_file(
                fact.span,
                message,
                "give the path once: it is in both the generator's site URL and its base path",
            )
            .label("the first of them")
            .site_wide();
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("/a/ A | /b/ B")
        .config("base-url = 'https://www.example.com/docs/'")
        .pass(&[
            "/sitemap.xml urls /docs/a/ /docs/b/",
            "/sitemap.xml urls /docs/docs/a/ | /docs/a/ Nested",
        ])
        .fail(&[
            "/sitemap.xml urls /docs/docs/a/ /docs/docs/b/",
            "/sitemap.xml urls /docs/ /docs/docs/a/ /docs/docs/b/",
        ]);
}
