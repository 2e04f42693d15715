use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("baidu-file-too-large", &[Check::Sitemap(check)])
    .only_for_engines(&[Engine::Baidu])
    .page(include_str!("../../../rules/engine/baidu-file-too-large.md"));

const TOO_MANY_BYTES: usize = 10_485_760;

fn check(file: &File, findings: &mut Findings) {
    let size = file.document.source.size;
    if size >= TOO_MANY_BYTES {
        let message = format!(
            "the file is {} unpacked, and Baidu wants under {}",
            count(size, "byte"),
            thousands(TOO_MANY_BYTES)
        );
        findings.add(
            Span::FILE,
            message,
            for_command_or_page("run `sitemaplint split` with a low `--max-urls`, and submit each sitemap on its own", "make it several sitemaps, and submit each on its own"),
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .config("engines = ['baidu']")
        .pass(&["/sitemap.txt https://www.example.com/a{\n * 10485734}"])
        .fail(&["/sitemap.txt https://www.example.com/a{\n * 10485735}"]);
}
