use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning(
    "yandex-value-too-large",
    &[Check::Node(&[Kind::Loc, Kind::LastMod, Kind::ChangeFreq, Kind::Priority], check)],
)
.only(&[Engine::Yandex])
.page(include_str!("../../../rules/engine/yandex-value-too-large.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let (most, size) =
        (if node.kind() == Kind::Loc { 1200 } else { 100 }, node.padded_text().len());
    // A URL that is long even when decoded has an error of its own.
    let is_long_url = || {
        percent_encoding::percent_decode_str(node.text()).decode_utf8_lossy().chars().count() > 1024
            || size >= 2048
    };
    if size > most && !(node.kind() == Kind::Loc && is_long_url()) {
        let message = format!(
            "the value has {}, and Yandex warns above {}",
            count(size, "byte"),
            thousands(most)
        );
        findings.add(node.value_span(), message, "shorten it, and remove any padding");
    }
}
