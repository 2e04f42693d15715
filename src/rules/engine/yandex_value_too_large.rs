use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning(
    "yandex-value-too-large",
    &[Check::Node(&[Kind::Loc, Kind::LastMod, Kind::ChangeFreq, Kind::Priority], check)],
)
.only(&[Engine::Yandex])
.yields_to(&[&crate::rules::url::url_too_long::RULE, &super::yandex_url_too_long::RULE])
.page(include_str!("../../../rules/engine/yandex-value-too-large.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let (most, size) =
        (if node.kind() == Kind::Loc { 1200 } else { 100 }, node.padded_text().len());
    if size > most {
        let message = format!(
            "the value has {}, and Yandex warns above {}",
            count(size, "byte"),
            thousands(most)
        );
        findings.add(node.value_span(), message, "shorten it, and remove any padding");
    }
}
