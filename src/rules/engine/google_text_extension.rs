use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("google-text-extension", &[Check::Sitemap(check)])
    .only_for_engines(&[Engine::Google])
    .page(include_str!("../../../rules/engine/google-text-extension.md"));

fn check(file: &File, findings: &mut Findings) {
    let name = file.context.file_name();
    if file.document.format == FileFormat::Text
        && name != "-"
        && !name.trim_end_matches(".gz").ends_with(".txt")
    {
        findings.add(
            Span::FILE,
            "Google asks for a text sitemap to be named `.txt`",
            "rename the file",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .config("engines = ['google']")
        .pass(&[
            "/sitemap.txt https://www.example.com/a",
            "/sitemap.txt.gz gzip https://www.example.com/a",
        ])
        .fail(&["/sitemap.xml https://www.example.com/a"]);
}
