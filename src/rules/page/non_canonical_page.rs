use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("non-canonical-page", &[Check::Observed(Kind::PAGES, check)])
    .yields_to(&[&super::redirected_page::RULE, &super::noindex_page::RULE])
    .page(include_str!("../../../rules/page/non-canonical-page.md"));

fn check(node: Node, seen: &Observation, _: &File, findings: &mut Findings) {
    let declared = seen.own().declared();
    if let [canonical] = &declared.canonicals[..] {
        findings.add(
            node.value_span(),
            format!("{} names {} as its canonical URL", node.quoted(), quote(canonical)),
            "list the canonical URL, or correct the page's `rel=\"canonical\"`",
        );
    }
}
