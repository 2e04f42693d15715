use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("nested-markup", &[Check::Fault(check)])
    .page(include_str!("../../../rules/structure/nested-markup.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if let FaultKind::NestedMarkup { parent } = fault.kind {
        let message =
            format!("`{}` holds the element {}", parent.usual_name(), file.quote(fault.span));
        findings.add(
            fault.span,
            message,
            "give it plain text only: strip the tags, or escape `<` as `&lt;`",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&[
            "<video:title><![CDATA[<b>A</b>]]></video:title>",
            "<loc>https://www.example.com/<!-- a --></loc>",
        ])
        .fail(&["<video:title><b>A</b></video:title>"]);
}
