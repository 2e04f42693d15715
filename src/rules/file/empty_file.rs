use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("empty-file", &[Check::Fault(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/file/empty-file.md"));

fn check(fault: &Fault, _: &File, findings: &mut Findings) {
    if fault.kind == FaultKind::EmptyFile {
        findings.add(
            fault.span,
            "the file is empty",
            "look for an error in the step that writes it",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&["/sitemap.xml <urlset/>"])
        .fail(&["/sitemap.xml", "/sitemap.xml \n"]);
}
