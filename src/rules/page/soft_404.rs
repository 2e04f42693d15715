use crate::pages::{Exclusion, Verdict};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("soft-404", &[Check::Observed(Kind::PAGES, check)])
    .needs(&[Evidence::CatchAll])
    .yields_to(&[&crate::rules::url::not_a_page::RULE])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/soft-404.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    if seen.survey.verdict(seen.page) == Verdict::Excluded(Exclusion::Soft404) {
        let message = format!(
            "{} answers 200 with the same page as a URL that does not exist",
            node.quoted()
        );
        findings.add(
            node.value_span(),
            message,
            "if the page is gone, leave it out and answer 404; if this is an app's shell, render \
             the page's content on the server",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls / /a | * Nothing here")
        .pass(&["/a A"])
        .fail(&["/ Home"]);
}
