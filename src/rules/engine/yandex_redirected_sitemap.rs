use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("yandex-redirected-sitemap", &[Check::Fact(check)])
    .only_for_engines(&[Engine::Yandex])
    .page(include_str!("../../../rules/engine/yandex-redirected-sitemap.md"));

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::Redirected(target) = &fact.kind {
        findings.add(
            fact.span,
            format!("the sitemap redirects to {}, and Yandex does not follow", quote(target)),
            "name the final URL instead",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/robots.txt Sitemap: https://www.example.com/a.xml | /b.xml urls /")
        .config("engines = ['yandex']")
        .pass(&["/a.xml urls /a"])
        .fail(&["/a.xml 301 /b.xml"]);
}
