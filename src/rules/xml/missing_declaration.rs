use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("missing-declaration", &[Check::Sitemap(check)])
    .stricter(Engine::Yandex, Severity::Warning)
    .page(include_str!("../../../rules/xml/missing-declaration.md"));

fn check(file: &File, findings: &mut Findings) {
    if file.document.root.is_some() && file.document.declaration.is_none() {
        findings.add(
            Span::FILE,
            "the file has no XML declaration",
            "start it with `<?xml version=\"1.0\" encoding=\"UTF-8\"?>`",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::PROLOG)
        .pass(&["<?xml version='1.0'?>"])
        .fail(&["<?xml-stylesheet href='a.xsl'?>"]);
}
