use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("most-pages-unlisted", &[Check::Fact(check)])
    .needs(Evidence::UnlistedPages)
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
                "make the generator see these routes; `--select unlisted-page --min-severity \
                 hint` lists them",
            )
            .site_wide();
    }
}
