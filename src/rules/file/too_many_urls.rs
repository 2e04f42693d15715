use crate::model::limits::PROTOCOL_ENTRIES;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("too-many-urls", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/file/too-many-urls.md"));

fn check(file: &File, findings: &mut Findings) {
    if file.document.format.lists_pages()
        && let Some((entry, total)) = file.document.entry_past(PROTOCOL_ENTRIES)
    {
        let message = format!(
            "the file lists {}, over the limit of {}",
            count(total, "URL"),
            thousands(PROTOCOL_ENTRIES)
        );
        findings
            .add_about_file(
                entry.name_span(),
                message,
                "split it into several sitemaps and list those in an index",
            )
            .label("the first one too many");
    }
}
