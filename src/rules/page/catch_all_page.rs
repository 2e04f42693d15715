use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("catch-all-page", &[Check::Fact(check)])
    .needs(&[Evidence::CatchAll])
    .page(include_str!("../../../rules/page/catch-all-page.md"));

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::CatchAll(url) = &fact.kind {
        findings.add(
            fact.span,
            format!("the made-up URL {} answers 200", quote(url)),
            "answer 404 for unknown paths, so that crawlers can tell when a page is gone",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /a | /a A")
        .pass(&["* 404", "* 301 /a"])
        .fail(&["* Nothing here"]);
}
