use crate::rules::prelude::*;

use foldhash::{HashMap, HashMapExt};

pub const RULE: Rule = Rule::warning(
    "conflicting-hreflang",
    &[Check::Node(&[Kind::Url], in_sitemap), Check::Observed(Kind::PAGES, in_page)],
)
.fix(Safety::Safe)
.only_if(|chunk, _| chunk.summary.holds(Kind::Alternate))
.page(include_str!("../../../rules/hreflang/conflicting-hreflang.md"));

const ONE_URL: &str = "give each code one URL; add a country to tell two versions apart";

fn in_page(loc: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let mut targets = HashMap::new();
    for link in super::page_links::of(loc, seen) {
        if *targets.entry(link.language.to_ascii_lowercase()).or_insert(link.key) != link.key {
            let message = format!(
                "{} gives {} a second URL{}, {}",
                loc.quoted(),
                quote(&link.language),
                link.source(),
                quote(&link.url)
            );
            findings.add(loc.value_span(), message, ONE_URL).label("in this page");
        }
    }
}

fn in_sitemap(node: Node, file: &File, findings: &mut Findings) {
    let links_with_codes = || {
        node.alternates().filter_map(|link| {
            let code = link.child(Kind::Hreflang)?;
            Some((link, code, code.hreflang_key()?))
        })
    };
    let mut keys = Vec::with_capacity(16);
    keys.extend(links_with_codes().map(|(.., key)| key));
    keys.sort_unstable();
    if keys.windows(2).all(|pair| pair[0] != pair[1]) {
        return;
    }
    let mut first_links = HashMap::new();
    for (link, code, key) in links_with_codes() {
        let first = *first_links.entry(key).or_insert(link);
        if first.span() == link.span() {
            continue;
        }
        let finding = if first.target() == link.target() {
            findings
                .add(
                    code.value_span(),
                    format!("the link for {} is given twice", code.quoted()),
                    "keep one of them",
                )
                .label("repeated")
                .fix(
                    Safety::Safe,
                    if link.written() == first.written() { link.removal() } else { None },
                )
        } else {
            findings.add(
                code.value_span(),
                format!("{} names two different pages", code.quoted()),
                ONE_URL,
            )
        };
        finding.related("the first link", file.file_span(first.name_span()));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<xhtml:link rel='alternate' {}/>")
        .pass(&["hreflang='en' href='https://www.example.com/'\nhreflang='en-GB' href='https://www.example.com/'"])
        .fail(&[
            "hreflang='en' href='https://www.example.com/'\nhreflang='EN' href='https://www.example.com/a'",
            "hreflang='en' href='https://www.example.com/'\nhreflang='en' href='https://www.example.com/'",
        ]);
}

#[test]
fn cases_in_pages() {
    Cases::of(&RULE)
        .named("in-pages")
        .on_server("/sitemap.xml urls / | /de Start")
        .pass(&[
            "/ <link rel=alternate hreflang=de href=/de><link rel=alternate hreflang=DE href=/de>",
        ])
        .fail(&[
            "/ <link rel=alternate hreflang=de href=/de><link rel=alternate hreflang=de href=/>",
        ]);
}
