use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("gzip-mismatch", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/file/gzip-mismatch.md"));

fn check(file: &File, findings: &mut Findings) {
    match file.document.gzip_layers {
        0 if !file.context.was_unpacked && file.context.file_name().ends_with(".gz") => {
            findings.add(
                Span::FILE,
                "the file is named `.gz`, but is not compressed",
                "compress it with gzip, or drop `.gz` from its name",
            );
        }
        2.. => {
            findings.add(
                Span::FILE,
                "the file is compressed more than once",
                "compress it once: the generator and a later build step are both doing it",
            );
        }
        _ => {}
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&["/sitemap.xml.gz gzip urls /a", "/sitemap.xml gzip urls /a"])
        .fail(&["/sitemap.xml.gz urls /a", "/sitemap.xml.gz gzip gzip urls /a"]);
}
