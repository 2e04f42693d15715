use crate::model::{Redirect, remark_on_meant};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("missing-sitemap", &[Check::Fact(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/index/missing-sitemap.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::Unreadable { error, meant, is_like_all_others } = &fact.kind
        && error.is_missing()
    {
        let (label, help) = match (error.kind, error.status) {
            (FetchErrorKind::Mislabelled, _) => (
                "the wrong status",
                "send it with status 200: crawlers discard the body of any other, though a \
                 browser shows it",
            ),
            (_, Some(400 | 414 | 451)) => (
                "rejected",
                "find out why the server rejects this URL, or name the sitemap by one that it \
                 takes",
            ),
            _ if error.redirect == Some(Redirect::KeepsTheName) => (
                "redirected",
                "exempt the sitemap from the rule that redirects it, as one for languages does",
            ),
            _ if *is_like_all_others && is_outside_folder_of_index(fact, file) => (
                "in another folder",
                "every sitemap of this index is missing, and is named in another folder than the index's own: correct the path that the generator puts before their names",
            ),
            _ if *is_like_all_others && file.document.format == FileFormat::Index => (
                "like all the others",
                "the index is served and not one of its sitemaps is, so look at the web server's rules: they must pass these URLs on as they do the index's",
            ),
            _ => ("", "publish it with the site, or stop naming it here"),
        };
        findings
            .add(
                fact.span,
                format!(
                    "the sitemap {} is missing: {}{}",
                    file.quote_or_name(fact.span),
                    error.cause,
                    remark_on_meant(meant.as_deref())
                ),
                help,
            )
            .label(label);
    }
}

fn is_outside_folder_of_index(fact: &Fact, file: &File) -> bool {
    let named = file.document.node_at(fact.span).and_then(Node::address);
    let folder = file.context.location.as_ref().map(|location| location.folder());
    named.zip(folder).is_some_and(|(named, folder)| named.below(&folder).is_none())
}

#[test]
fn cases_with_a_cause() {
    Cases::of(&RULE)
        .named("cause")
        .on_server(
            "/robots.txt Sitemap: https://www.example.com/maps/all.xml | /sitemap.xml urls /",
        )
        .fail(&[
            "/maps/all.xml index /maps/a.xml /maps/b.xml",
            "/maps/all.xml index /www/maps/a.xml /www/maps/b.xml",
            "/maps/all.xml index /maps/a.xml /maps/b.xml /maps/c.xml | /maps/c.xml urls /c",
            "/maps/all.xml 307 /en/maps/all.xml",
            "/maps/all.xml 302 /404",
        ]);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml index /a.xml /b.xml | /b.xml urls /b")
        .pass(&["/a.xml urls /", "/a.xml 403", "/a.xml 500"])
        .fail(&["/a.xml 404", "/a.xml 451"]);
}
