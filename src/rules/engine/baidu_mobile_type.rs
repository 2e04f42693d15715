use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("baidu-mobile-type", &[Check::Node(&[Kind::BaiduMobileType], check)])
        .only_for_engines(&[Engine::Baidu])
        .page(include_str!("../../../rules/engine/baidu-mobile-type.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if !matches!(node.text(), "mobile" | "pc,mobile" | "htmladapt") {
        findings.add(
            node.value_span(),
            format!("Baidu has no mobile type {}", node.quoted()),
            "write `mobile`, `pc,mobile` or `htmladapt`, or leave the attribute out",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<m:mobile xmlns:m='http://www.baidu.com/schemas/sitemap-mobile/1/' type='{}'/>")
        .config("engines = ['baidu']")
        .pass(&["pc,mobile", "htmladapt"])
        .fail(&["phone"]);
}
