use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("truncated-file", &[Check::Fault(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/xml/truncated-file.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if fault.kind == FaultKind::Syntax(Syntax::CutOff) {
        let message = match &file.document.root {
            Some(root) => format!(
                "the file ends before {}",
                quote(&format!("</{}>", root.name.of(file.text())))
            ),
            None => "the file ends before its root element".to_owned(),
        };
        let help = "generate it again: a timeout, a full disk or an unfinished upload has cut it \
                    off, so URLs may be missing";
        findings.add(fault.span, message, help).label("the file ends here");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&[
            "/sitemap.xml <urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'></urlset>",
        ])
        .fail(&[
            "/sitemap.xml <urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'><url><loc>https://www.example.com/",
            "/sitemap.xml <?xml version='1.0'?>",
        ]);
}
