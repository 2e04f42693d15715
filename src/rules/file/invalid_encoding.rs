use crate::rules::prelude::*;
use crate::source::Encoding;

pub const RULE: Rule = Rule::error("invalid-encoding", &[Check::Fault(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/file/invalid-encoding.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if fault.kind == FaultKind::NotUtf8 && file.document.format != FileFormat::Robots {
        let (message, label) = match file.document.source.encoding {
            Encoding::InvalidUtf8 => {
                ("the file is not UTF-8", "the first bytes that UTF-8 does not allow")
            }
            _ => ("the file is UTF-16 or UTF-32, not UTF-8", ""),
        };
        findings
            .add_about_file(
                fault.span,
                message,
                "save it as UTF-8, or set the generator's output encoding",
            )
            .label(label);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&["/sitemap.xml urls /é"])
        .fail(&["/sitemap.xml <\0u\0r\0l\0"]);
}
