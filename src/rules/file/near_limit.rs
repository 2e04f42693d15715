use crate::model::limits::{PROTOCOL_BYTES, PROTOCOL_ENTRIES};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::hint("near-limit", &[Check::Sitemap(check)])
    .yields_to(&[&super::file_too_large::RULE])
    .page(include_str!("../../../rules/file/near-limit.md"));

fn check(file: &File, findings: &mut Findings) {
    let document = file.document;
    let entries = document.entry_past(PROTOCOL_ENTRIES * 9 / 10 - 1).map_or(0, |(_, total)| total);
    let measures =
        [(entries, PROTOCOL_ENTRIES, "entries"), (document.source.size, PROTOCOL_BYTES, "bytes")];
    if let Some((actual, limit, unit)) =
        measures.into_iter().find(|&(actual, limit, _)| (limit / 10 * 9..=limit).contains(&actual))
    {
        findings.add(
            Span::FILE,
            format!(
                "the file has {} of the {} {unit} that it may have",
                thousands(actual),
                thousands(limit)
            ),
            for_command_or_page(
                "make sure that the generator starts a new file at the limit, or run `sitemaplint \
             split`",
                "make sure that the generator starts a new file at the limit",
            ),
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .pass(&["<priority>1</priority> <!-- 44999 entries -->"])
        .fail(&["<priority>1</priority> <!-- 45000 entries -->"]);
}
