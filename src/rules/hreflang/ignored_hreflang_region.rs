use crate::rules::prelude::*;
use crate::value::language::Hreflang;

pub const RULE: Rule =
    Rule::warning("ignored-hreflang-region", &[Check::Node(&[Kind::Hreflang], check)])
        .fix(Safety::Unsafe)
        .only_if(|chunk, _| chunk.summary.has(Anomaly::OddWord))
        .page(include_str!("../../../rules/hreflang/ignored-hreflang-region.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.hreflang() == Some(Hreflang::IgnoredRegion) {
        let meant = Hreflang::meant(node.text());
        let help = meant
            .as_ref()
            .map_or("give the language alone, or one link for each country".to_owned(), |meant| {
                format!("did you mean `{meant}`?")
            });
        findings
            .add(node.value_span(), format!("Google ignores the region in {}", node.quoted()), help)
            .like(node.text())
            .fix(Safety::Unsafe, meant.and_then(|meant| node.edit_value(&meant)));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::HREFLANG)
        .pass(&["en-GB", "zh-Hant-TW"])
        .fail(&["en-UK", "es-419"]);
}
