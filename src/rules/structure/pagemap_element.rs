use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("pagemap-element", &[Check::Node(&[Kind::PageMap], check)])
    .page(include_str!("../../../rules/structure/pagemap-element.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let help = "remove it, unless the site uses Google's Programmable Search Engine";
    findings.add(node.name_span(), "web search does not read `PageMap`", help);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<PageMap xmlns='urn:other'/>"])
        .fail(&["<PageMap xmlns='http://www.google.com/schemas/sitemap-pagemap/1.0'/>"]);
}
