use foldhash::HashMap;

use crate::rules::prelude::*;
use crate::value::url::{Address, is_index_file};

pub const RULE: Rule = Rule::warning("listed-index-file", &[Check::Sitemap(check)])
    .page(include_str!("../../../rules/url/listed-index-file.md"));

fn check(file: &File, findings: &mut Findings) {
    let names_index_file = |url: &Url| url.query().is_none() && is_index_file(url.file_name());
    let with_dots = file
        .document
        .locs_with(Mark::Dot)
        .filter(|loc| loc.url().as_ref().is_some_and(names_index_file));
    let mut by_folder: HashMap<_, _> = with_dots
        .filter_map(|loc| Some((loc.address().as_ref().map(Address::folder)?.key(), loc)))
        .collect();
    if by_folder.is_empty() {
        return;
    }
    for (folder, loc) in
        file.document.locs().filter_map(|folder| Some((folder, by_folder.remove(&folder.key()?)?)))
    {
        findings
            .add(
                loc.value_span(),
                format!(
                    "{} is the same page as {}, which is listed too",
                    loc.quoted(),
                    folder.quoted()
                ),
                "list only the canonical one, which is usually that without the file's name",
            )
            .related("the other one", file.file_span(folder.value_span()));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&[
            "https://www.example.com/index.html",
            "https://www.example.com/\nhttps://www.example.com/a/index.html",
            "https://www.example.com/\nhttps://www.example.com/index.php?id=1",
        ])
        .fail(&[
            "https://www.example.com/\nhttps://www.example.com/index.html",
            "https://www.example.com/a/index.php\nhttps://www.example.com/a/",
        ]);
}
