use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("invalid-gzip", &[Check::Fault(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/file/invalid-gzip.md"));

fn check(fault: &Fault, _: &File, findings: &mut Findings) {
    match &fault.kind {
        FaultKind::BrokenGzip(cause) => {
            let help = "compress the sitemap again, and make sure that the stream is closed and \
                        uploaded as binary";
            findings.add(fault.span, format!("the gzip file does not unpack: {cause}"), help);
        }
        FaultKind::OtherCompression(format) => {
            findings.add(
                fault.span,
                format!("the file is compressed with {format}"),
                "use gzip, the only compression that search engines read",
            );
        }
        _ => {}
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&["/sitemap.xml.gz gzip urls /a"])
        .fail(&["/sitemap.xml.gz gzip gzip gzip gzip urls /a", "/sitemap.xml.gz BZh9"]);
}
