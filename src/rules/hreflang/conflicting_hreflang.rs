use crate::rules::prelude::*;
use crate::value::language::Hreflang;
use foldhash::{HashMap, HashMapExt};

pub const RULE: Rule = Rule::warning("conflicting-hreflang", &[Check::Node(&[Kind::Url], check)])
    .fix(Safety::Safe)
    .page(include_str!("../../../rules/hreflang/conflicting-hreflang.md"));

fn check(node: Node, file: &File, findings: &mut Findings) {
    let coded = node.alternates().filter_map(|link| Some((link, link.child(Kind::Hreflang)?)));
    let valid = coded.filter(|(_, code)| code.hreflang().is_some_and(Hreflang::is_valid));
    let mut first_links = HashMap::with_capacity(node.alternates().count());
    for (link, code) in valid {
        let first = *first_links.entry(Hreflang::key(code.text())).or_insert(link);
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
                .fix(Safety::Safe, link.removal().filter(|_| link.written() == first.written()))
        } else {
            findings.add(
                code.value_span(),
                format!("{} names two different pages", code.quoted()),
                "give each code one URL; add a country to tell two versions apart",
            )
        };
        finding.related("the first link", file.spot(first.name_span()));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<xhtml:link rel='alternate' {}/>")
        .pass(&["hreflang='en' href='~/'\nhreflang='en-GB' href='~/'"])
        .fail(&[
            "hreflang='en' href='~/'\nhreflang='EN' href='~/a'",
            "hreflang='en' href='~/'\nhreflang='en' href='~/'",
        ]);
}
