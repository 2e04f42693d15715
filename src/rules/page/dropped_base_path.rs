use crate::model::BasePath;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("dropped-base-path", &[Check::Fact(check)])
    .needs(&[Evidence::BasePath])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/dropped-base-path.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    let (FactKind::BasePath(mistake), Some(address)) = (&fact.kind, &file.context.address) else {
        return;
    };
    let base = quote(address.path());
    let message = match mistake {
        BasePath::Dropped => {
            format!("the URLs lack the site's base path {base}, where their pages are")
        }
        BasePath::Glued => format!("the URLs lack the final slash of the site's base path {base}"),
        BasePath::Doubled => return,
    };
    let help = format!(
        "set the generator's site URL or base path so that each URL starts with {}",
        quote(address.as_str())
    );
    findings.add_about_file(fact.span, message, help).label("the first of them").site_wide();
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("/a/ A | /b/ B")
        .config("base-url = 'https://www.example.com/docs/'")
        .pass(&["/sitemap.xml urls /docs/a/ /docs/b/", "/sitemap.xml urls /docs/a/ /x/ /y/"])
        .fail(&["/sitemap.xml urls /a/ /b/", "/sitemap.xml urls /a/ /b/ | /a/ <link rel=canonical href=/a/> | /b/ <meta name=robots content=noindex>", "/sitemap.xml urls /docs /docsa/ /docsb/"]);
}
