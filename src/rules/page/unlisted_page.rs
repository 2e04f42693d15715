use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("unlisted-page", &[Check::Fact(check)])
    .needs(&[Evidence::UnlistedPages])
    .yields_to(&[&super::most_pages_unlisted::RULE, &super::omitted_page::RULE])
    .harm(Harm::HidesPages)
    .page(include_str!("../../../rules/page/unlisted-page.md"));

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::UnlistedPage(url) = &fact.kind {
        findings
            .add(
                fact.span,
                format!("{} was built, but no sitemap lists it", quote(url)),
                "list it, or mark it `noindex` if it should not be found",
            )
            .about_unlisted_page(url);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("/sitemap.xml urls / | / Home")
        .pass(&[
            "/404.html Lost",
            "/a/ <meta name=robots content=noindex>",
            "/a/ <link rel=canonical href=/>",
            "/a/ A | /robots.txt User-agent: *\nDisallow: /a",
        ])
        .fail(&["/a/ A", "/a.html A"]);
}
