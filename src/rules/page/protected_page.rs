use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("protected-page", &[Check::Observed(Kind::PAGES, check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/protected-page.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let refusal = match seen.first_record().error() {
        Some(error) if error.kind != FetchErrorKind::Refused => return,
        Some(error) if error.status == Some(401) && seen.audit.patterns.responded > 0 => {
            "401 and asks for a login"
        }
        Some(error) if error.status == Some(403) && seen.audit.patterns.are_403s_private => {
            "403 Forbidden"
        }
        _ => return,
    };
    findings
        .add(
            node.value_span(),
            format!("{} answers {refusal}, while other pages are open", node.quoted()),
            "leave it out of the sitemap, or open it to everyone",
        )
        .group_by(refusal);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /a /p{0..5} | /p{0..5} Page {n}")
        .pass(&[
            "/a 401 | /p{0..5} 401 | /p0 404",
            "/a 403 | /p0 403",
            "/a [cf-mitigated: challenge] 403",
            "/a 403 | /sitemap.xml urls /a /b /p{0..5} | /b 429",
        ])
        .fail(&["/a 401", "/a 403"]);
}
