use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::error("priority-out-of-range", &[Check::Node(&[Kind::Priority], check)])
        .fix(Safety::Unsafe)
        .only_if(|chunk, _| chunk.summary.has(Anomaly::OddNumber))
        .page(include_str!("../../../rules/value/priority-out-of-range.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    if let Some(priority) = node.decimal().filter(|priority| !priority.is_within(0, 1)) {
        findings
            .add(
                node.value_span(),
                format!("priority {} is outside 0.0 to 1.0", node.quoted()),
                "scale it to 0.0 to 1.0, where 0.5 is the default, or leave the element out",
            )
            .fix(
                Safety::Unsafe,
                node.edit_value(if priority.is_negative() { "0.0" } else { "1.0" }),
            );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<priority>{}</priority>")
        .pass(&["0", "-0.0", "1.000"])
        .fail(&["1.001", "-0.1", "10"]);
}
