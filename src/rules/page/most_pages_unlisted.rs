use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("most-pages-unlisted", &[Check::Fact(check)])
    .needs(&[Evidence::UnlistedPages])
    .harm(Harm::HidesPages)
    .page(include_str!("../../../rules/page/most-pages-unlisted.md"));

const FEWEST_PAGES: usize = 10;

fn check(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::UnlistedShare { unlisted, built, example } = &fact.kind
        && *built >= FEWEST_PAGES
        && unlisted * 2 > *built
    {
        let message = format!(
            "{} of the {} pages that were built are in no sitemap, such as {}",
            thousands(*unlisted),
            thousands(*built),
            quote(example)
        );
        findings
            .add(
                fact.span,
                message,
                "make the generator see these routes; `--select unlisted-page` lists them",
            )
            .site_wide();
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("/sitemap.xml urls /p{0..5}/ | /p{0..5}/ Page {n}")
        .pass(&["/q{0..5}/ Other {n}", "/q{0..9}/ <meta name=robots content=noindex>"])
        .fail(&["/q{0..6}/ Other {n}"]);
}
