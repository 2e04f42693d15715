use crate::rules::prelude::*;
use crate::value::language::Hreflang;

pub const RULE: Rule = Rule::error("invalid-hreflang", &[Check::Node(&[Kind::Hreflang], check)])
    .fix(Safety::Safe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddWord))
    .page(include_str!("../../../rules/hreflang/invalid-hreflang.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let label = match node.hreflang() {
        Some(Hreflang::UnknownLanguage) => "does not start with a two-letter ISO 639-1 language",
        Some(Hreflang::UnknownRegion) => {
            "does not end in an ISO 15924 script or an ISO 3166-1 country"
        }
        Some(Hreflang::Malformed) => "not a language, a script and a country joined by hyphens",
        _ => return,
    };
    let (span, message) =
        (node.value_span(), format!("{} is not a valid hreflang code", node.quoted()));
    let Some(meant) = Hreflang::meant(node.text()) else {
        findings
            .add(
                span,
                message,
                "write a language such as `en`, a language and a country such as `en-GB`, or \
                 `x-default`",
            )
            .like(node.text())
            .label(label);
        return;
    };
    let safety = if node.text().replace('_', "-").eq_ignore_ascii_case(&meant) {
        Safety::Safe
    } else {
        Safety::Unsafe
    };
    findings
        .add(span, message, format!("did you mean `{meant}`?"))
        .like(node.text())
        .label(label)
        .fix(safety, node.edit_value(&meant));
}

#[test]
fn cases() {
    Cases::of(&RULE).each_in(Cases::HREFLANG).pass(&["x-default", "EN-gb", "zh-Hans"]).fail(&[
        "en_GB",
        "jp",
        "english",
        "GB",
        "x_default",
    ]);
}
