use crate::rules::prelude::*;
use crate::value::language::Hreflang;

pub const RULE: Rule = Rule::error(
    "invalid-hreflang",
    &[Check::Node(&[Kind::Hreflang], in_sitemap), Check::Observed(Kind::PAGES, in_page)],
)
.fix(Safety::Safe)
.only_if(|chunk, _| chunk.summary.has(Anomaly::OddWord))
.page(include_str!("../../../rules/hreflang/invalid-hreflang.md"));

const HELP: &str =
    "write a language such as `en`, a language and a country such as `en-GB`, or `x-default`";

fn problem(code: Hreflang) -> Option<&'static str> {
    match code {
        Hreflang::UnknownLanguage => Some("does not start with a two-letter ISO 639-1 language"),
        Hreflang::UnknownRegion => {
            Some("does not end in an ISO 15924 script or an ISO 3166-1 country")
        }
        Hreflang::Malformed => Some("not a language, a script and a country joined by hyphens"),
        _ => None,
    }
}

fn in_page(loc: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    for link in super::page_links::of(loc, seen)
        .filter(|link| problem(Hreflang::parse(&link.language)).is_some())
    {
        let message = format!(
            "{} has the invalid hreflang code {}{}",
            loc.quoted(),
            quote(&link.language),
            link.source()
        );
        let help = Hreflang::meant(&link.language)
            .map_or(HELP.into(), |meant| format!("did you mean `{meant}`?"));
        findings
            .add(loc.value_span(), message, help)
            .group_by(&link.language)
            .label("in this page");
    }
}

fn in_sitemap(node: Node, _: &File, findings: &mut Findings) {
    let Some(label) = node.hreflang().and_then(problem) else { return };
    let span = node.value_span();
    let message = format!("{} is not a valid hreflang code", node.quoted());
    let Some(meant) = Hreflang::meant(node.text()) else {
        findings.add(span, message, HELP).group_by(node.text()).label(label);
        return;
    };
    let safety = if node.text().replace('_', "-").eq_ignore_ascii_case(&meant) {
        Safety::Safe
    } else {
        Safety::Unsafe
    };
    findings
        .add(span, message, format!("did you mean `{meant}`?"))
        .group_by(node.text())
        .label(label)
        .fix(safety, node.edit_value(&meant));
}

#[test]
fn cases() {
    Cases::of(&RULE).each_in(Cases::HREFLANG).pass(&["x-default", "EN-gb", "zh-Hans"]).fail(&[
        "en_GB",
        "jp",
        "english",
        "GB",
        "x_default",
    ]);
}

#[test]
fn cases_in_pages() {
    Cases::of(&RULE)
        .named("in-pages")
        .on_server("/sitemap.xml urls / | /de Start")
        .pass(&["/ <link rel=alternate hreflang=de-AT href=/de>"])
        .fail(&[
            "/ <link rel=alternate hreflang=en_GB href=/>",
            "/ [link: </>; rel=alternate; hreflang=zz] Home",
        ]);
}
