use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("unreadable-sitemap", &[Check::Fact(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/index/unreadable-sitemap.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    let is_robots_itself = file.document.format == FileFormat::Robots && fact.span == Span::FILE;
    if let FactKind::Unreadable { error, .. } = &fact.kind
        && error.is_failure()
        && !is_robots_itself
    {
        let help = match (error.kind, error.status) {
            (FetchErrorKind::TimedOut, _) => {
                "make it answer promptly; if it is slow to build, cache it or raise `--timeout`"
            }
            (FetchErrorKind::Loop, _) => {
                "exempt the sitemap from redirects by language, cookie or final slash"
            }
            (_, Some(500..)) => "look in the server's log for the error in the code that writes it",
            _ => {
                "make the server send the whole file: a proxy, or a worker that crashes, may be \
                 cutting it off"
            }
        };
        findings
            .add(
                fact.span,
                format!(
                    "the sitemap {} could not be read: {}",
                    file.quote_or_name(fact.span),
                    error.cause
                ),
                help,
            )
            .group_by((error.kind, error.status));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml index /a.xml /b.xml | /b.xml urls /b")
        .pass(&["/a.xml 404", "/a.xml 429"])
        .fail(&["/a.xml 500", "/a.xml timeout", "/a.xml 302 /a.xml"]);
}
