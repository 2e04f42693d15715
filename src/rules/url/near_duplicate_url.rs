use crate::rules::prelude::*;
use foldhash::HashMap;

pub const RULE: Rule = Rule::hint("near-duplicate-url", &[Check::Sitemap(check)])
    .yields_to(&[&super::listed_index_file::RULE])
    .page(include_str!("../../../rules/url/near-duplicate-url.md"));

fn check(file: &File, findings: &mut Findings) {
    let mut first_listings = HashMap::default();
    for (loc, url) in file.document.locs().filter_map(|loc| Some((loc, loc.url()?))) {
        let tail = url.normal_tail().to_lowercase();
        let page = ["/index.html", "/index.htm", "/index.php", "/"]
            .iter()
            .find_map(|end| tail.strip_suffix(end))
            .unwrap_or(&tail);
        let first = *first_listings.entry((&url.origin.text, page.to_owned())).or_insert(loc);
        if first.key() != loc.key() {
            findings
                .add(
                    loc.value_span(),
                    format!("{} is nearly the same as {}", loc.quoted(), first.quoted()),
                    "if they are one page, list only its canonical URL",
                )
                .related("the other one", file.spot(first.value_span()));
        }
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&["~/a\n~/b", "~/a\n~/a", "~/a?x=1\n~/a?x=2"])
        .fail(&["~/a\n~/a/", "~/a\n~/A"]);
}
