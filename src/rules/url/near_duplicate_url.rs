use crate::rules::prelude::*;
use crate::value::url::{UrlKey, page_of};

pub const RULE: Rule = Rule::hint("near-duplicate-url", &[Check::Sitemap(check)])
    .yields_to(&[&super::listed_index_file::RULE])
    .page(include_str!("../../../rules/url/near-duplicate-url.md"));

fn check(file: &File, findings: &mut Findings) {
    for [first, loc] in file.document.repeats(rough_key) {
        if first.key() != loc.key() {
            findings
                .add(
                    loc.value_span(),
                    format!("{} is nearly the same as {}", loc.quoted(), first.quoted()),
                    "if they are one page, list only its canonical URL",
                )
                .related("the other one", file.file_span(first.value_span()));
        }
    }
}

fn rough_key(loc: Node) -> Option<UrlKey> {
    let url = loc.url()?;
    let path_and_query = url.normal_path_and_query().to_ascii_lowercase();
    Some(url.origin.key_of(page_of(&path_and_query)))
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&[
            "https://www.example.com/a\nhttps://www.example.com/b",
            "https://www.example.com/a\nhttps://www.example.com/a",
            "https://www.example.com/a?x=1\nhttps://www.example.com/a?x=2",
        ])
        .fail(&[
            "https://www.example.com/a\nhttps://www.example.com/a/",
            "https://www.example.com/a\nhttps://www.example.com/A",
        ]);
}
