use crate::model::BasePath;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("dropped-base-path", &[Check::Fact(check)])
    .needs(&[Evidence::BasePath])
    .page(include_str!("../../../rules/page/dropped-base-path.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let (FactKind::BasePath(BasePath::Dropped), Some(address)) =
        (&fact.kind, &file.context.address)
    {
        let message = format!(
            "the URLs lack the site's base path {}, where their pages are",
            quote(address.path())
        );
        findings
            .add_about_file(
                fact.span,
                message,
                format!(
                    "set the generator's site URL or base path so that each URL starts with {}",
                    quote(address.as_str())
                ),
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
        .pass(&["/sitemap.xml urls /docs/a/ /docs/b/", "/sitemap.xml urls /x/ /y/"])
        .fail(&["/sitemap.xml urls /a/ /b/"]);
}
