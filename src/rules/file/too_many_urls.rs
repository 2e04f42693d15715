use crate::model::limits::PROTOCOL_ENTRIES;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("too-many-urls", &[Check::Sitemap(check)])
    .harm(Harm::ExcludesPages)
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
                for_command_or_page(
                    "run `sitemaplint split` to make it several sitemaps and their index",
                    "make it several sitemaps and their index",
                ),
            )
            .label("the first one too many");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<priority>1</priority> <!-- 50000 entries -->"])
        .fail(&["<priority>1</priority> <!-- 50001 entries -->"]);
}
