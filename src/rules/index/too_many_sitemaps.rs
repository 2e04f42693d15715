use crate::model::limits::PROTOCOL_ENTRIES;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("too-many-sitemaps", &[Check::Sitemap(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/index/too-many-sitemaps.md"));

fn check(file: &File, findings: &mut Findings) {
    if file.document.format == FileFormat::Index
        && let Some((entry, total)) = file.document.entry_past(PROTOCOL_ENTRIES)
    {
        let message = format!(
            "the index lists {}, over the limit of {}",
            count(total, "sitemap"),
            thousands(PROTOCOL_ENTRIES)
        );
        findings
            .add_about_file(
                entry.name_span(),
                message,
                "put more URLs in each sitemap, or write several indexes and name each in \
                 robots.txt",
            )
            .label("the first one too many");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<sitemap><loc>{n}</loc></sitemap> <!-- 50000 times -->"])
        .fail(&["<sitemap><loc>{n}</loc></sitemap> <!-- 50001 times -->"]);
}
