use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("unreadable-robots", &[Check::Fact(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/robots/unreadable-robots.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if file.document.format == FileFormat::Robots
        && fact.span == Span::FILE
        && let FactKind::Unreadable { error, .. } = &fact.kind
        && error.is_failure()
    {
        findings.add(
            fact.span,
            format!("robots.txt could not be read: {}", error.cause),
            "make it answer with 200, or with 404 if there is none: until then crawlers treat the \
             whole site as forbidden",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /a")
        .pass(&["/robots.txt 404", "/robots.txt 403", "/robots.txt 301 /robots.txt"])
        .fail(&["/robots.txt 500", "/robots.txt timeout"]);
}
