use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("baidu-extension", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/engine/baidu-extension.md"));

fn check(file: &File, findings: &mut Findings) {
    let first = file.document.faults.iter().find(|fault| fault.kind == FaultKind::BaiduElement);
    if let Some(fault) = first
        && !file.context.has_engine(Engine::Baidu)
    {
        findings.add_about_file(
            fault.span,
            format!(
                "{} is Baidu's extension, which other engines do not know",
                file.quote(fault.span)
            ),
            for_command_or_page(
                "give this file to Baidu alone, and check it with `--engine baidu`",
                "give this file to Baidu alone, and check it with Baidu as the search engine",
            ),
        );
    }
}

#[test]
fn cases() {
    let extension = "<url><loc>https://www.example.com/</loc><data><display><url>https://www.example.com/a</url></display></data></url>";
    Cases::of(&RULE).config("engines = ['baidu']").pass(&[extension]);
    Cases::of(&RULE).pass(&["<title>A</title>"]).fail(&[extension, "<display/>"]);
}
