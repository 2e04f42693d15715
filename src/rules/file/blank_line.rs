use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("blank-line", &[Check::Fault(check)])
    .page(include_str!("../../../rules/file/blank-line.md"));

fn check(fault: &Fault, _: &File, findings: &mut Findings) {
    if fault.kind == FaultKind::BlankLine {
        findings.add(
            fault.span,
            "the text sitemap has a blank line",
            "remove it: the file should hold URLs and nothing else",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&["/sitemap.txt https://www.example.com/a\nhttps://www.example.com/b\n\n"])
        .fail(&["/sitemap.txt https://www.example.com/a\n\nhttps://www.example.com/b"]);
}
