use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("missing-lastmod", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/date/missing-lastmod.md"));

fn check(file: &File, findings: &mut Findings) {
    if file.document.format != FileFormat::UrlSet || file.is_for_news() {
        return;
    }
    let mut undated = file.document.entries().filter(|entry| entry.lastmod().is_none());
    if let Some(first) = undated.next() {
        let message = format!("there is no `lastmod` on {}", count(1 + undated.count(), "URL"));
        findings
            .add_about_file(
                first.name_span(),
                message,
                "add the date of each page's last real change, where you know it",
            )
            .label("the first of them");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<lastmod>2024-05-06</lastmod>"])
        .fail(&["<url><loc>https://www.example.com/a</loc></url><url><loc>https://www.example.com/b</loc><lastmod>2024-05-06</lastmod></url>"]);
}
