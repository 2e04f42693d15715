use crate::rules::prelude::*;
use crate::value::language::Hreflang;

pub const RULE: Rule = Rule::warning(
    "ignored-hreflang-region",
    &[Check::Node(&[Kind::Hreflang], in_sitemap), Check::Observed(Kind::PAGES, in_page)],
)
.fix(Safety::Unsafe)
.only_if(|chunk, _| chunk.summary.has(Anomaly::OddWord))
.page(include_str!("../../../rules/hreflang/ignored-hreflang-region.md"));

fn help(meant: Option<&str>) -> String {
    meant.map_or("give the language alone, or one link for each country".into(), |meant| {
        format!("did you mean `{meant}`?")
    })
}

fn in_page(loc: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    for link in super::page_links::of(loc, seen) {
        if Hreflang::parse(&link.language) == Hreflang::IgnoredRegion {
            let message = format!(
                "{} has the hreflang code {}{}, whose region Google ignores",
                loc.quoted(),
                quote(&link.language),
                link.source()
            );
            findings
                .add(loc.value_span(), message, help(Hreflang::meant(&link.language).as_deref()))
                .group_by(&link.language)
                .label("in this page");
        }
    }
}

fn in_sitemap(node: Node, _: &File, findings: &mut Findings) {
    if node.hreflang() == Some(Hreflang::IgnoredRegion) {
        let meant = Hreflang::meant(node.text());
        let help = help(meant.as_deref());
        findings
            .add(node.value_span(), format!("Google ignores the region in {}", node.quoted()), help)
            .group_by(node.text())
            .fix(Safety::Unsafe, meant.and_then(|meant| node.edit_value(&meant)));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::HREFLANG)
        .pass(&["en-GB", "zh-Hant-TW"])
        .fail(&["en-UK", "es-419"]);
}

#[test]
fn cases_in_pages() {
    Cases::of(&RULE)
        .named("in-pages")
        .on_server("/sitemap.xml urls / | /de Start")
        .pass(&["/ <link rel=alternate hreflang=en-GB href=/>"])
        .fail(&["/ <link rel=alternate hreflang=en-UK href=/>"]);
}
