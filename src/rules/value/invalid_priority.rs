use crate::rules::prelude::*;
use crate::value::decimal::Decimal;

pub const RULE: Rule = Rule::error("invalid-priority", &[Check::Node(&[Kind::Priority], check)])
    .fix(Safety::Safe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddNumber))
    .page(include_str!("../../../rules/value/invalid-priority.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if node.decimal().is_none()
        && let Some(value) = node.value()
    {
        let span = node.value_span();
        let message = format!("priority {} is not a decimal number", node.quoted());
        match Decimal::without_comma(value) {
            Some(meant) => findings
                .add(
                    span,
                    message,
                    format!(
                        "write `{meant}`, with a point: the generator formats numbers for its \
                         locale"
                    ),
                )
                .fix(Safety::Safe, node.edit_value(&meant)),
            None => findings.add(
                span,
                message,
                "write a number from 0.0 to 1.0, or leave the element out",
            ),
        };
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<priority>{}</priority>")
        .pass(&[".5", "1.", "+0.5", "2"])
        .fail(&["0,5", "5e-1", "high", "."]);
}
