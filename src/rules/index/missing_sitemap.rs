use crate::model::remark_on_meant;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("missing-sitemap", &[Check::Fact(check)])
    .page(include_str!("../../../rules/index/missing-sitemap.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if let FactKind::Unreadable { error, meant } = &fact.kind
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

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml index /a.xml /b.xml | /b.xml urls /b")
        .pass(&["/a.xml urls /", "/a.xml 403", "/a.xml 500"])
        .fail(&["/a.xml 404", "/a.xml 451"]);
}
