use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("protected-page", &[Check::Observed(Kind::PAGES, check)])
    .page(include_str!("../../../rules/page/protected-page.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if seen.own().status == Some(401) && seen.survey.answered > 0 {
        findings.add(
            node.value_span(),
            format!(
                "{} answers 401 and asks for a login, while other pages are open",
                node.quoted()
            ),
            "leave it out of the sitemap, or open it to everyone",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls / /a | / Home")
        .pass(&["/a 401 | / 401"])
        .fail(&["/a 401"]);
}
