use crate::model::limits::PROTOCOL_BYTES;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("file-too-large", &[Check::Sitemap(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/file/file-too-large.md"));

fn check(file: &File, findings: &mut Findings) {
    let size = file.document.source.size;
    if size > PROTOCOL_BYTES {
        let message = format!(
            "the file is {} unpacked, over the limit of {}",
            count(size, "byte"),
            thousands(PROTOCOL_BYTES)
        );
        findings.add(
            Span::FILE,
            message,
            for_command_or_page("run `sitemaplint split` to make it several sitemaps and their index; compressing it \
             does not help", "make it several sitemaps and their index; compressing it does not help"),
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&["/sitemap.txt https://www.example.com/a{\n * 52428775}"])
        .fail(&["/sitemap.txt https://www.example.com/a{\n * 52428776}"]);
}
