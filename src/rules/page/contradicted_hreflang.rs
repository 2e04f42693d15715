use crate::pages::PageLink;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::warning("contradicted-hreflang", &[Check::Observed(&[Kind::Loc], check)])
        .page(include_str!("../../../rules/page/contradicted-hreflang.md"));

fn check(loc: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let in_page = seen.first_record().directives().alternates();
    if in_page.is_empty() || seen.first_record().hop().is_some() {
        return;
    }
    let links = loc
        .entry()
        .alternates()
        .filter_map(|link| link.child(Kind::Hreflang).zip(link.child(Kind::Href)));
    for (code, href) in links {
        let mut urls =
            in_page.iter().filter(|link| link.language.eq_ignore_ascii_case(code.text()));
        let is_same = |link: &PageLink| {
            Some(link.key) == href.key()
                || link
                    .address()
                    .zip(href.address())
                    .is_none_or(|(one, other)| one.is_same_static_file(&other))
        };
        if let Some(other) = urls.clone().next()
            && !urls.any(is_same)
        {
            let message = format!(
                "the page gives {} the URL {}{}, and the sitemap {}",
                code.quoted(),
                quote(&other.url),
                other.source(),
                href.quoted()
            );
            findings.add(
                href.value_span(),
                message,
                "make both name the same URL, or keep the hreflang links in one place only",
            );
        }
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server(
            "/sitemap.xml <loc>https://www.example.com/</loc><xhtml:link rel='alternate' hreflang='de' href='https://www.example.com/de'/>",
        )
        .pass(&["/ Home", "/ <link rel=alternate hreflang=DE href=/de>"])
        .fail(&[
            "/ <link rel=alternate hreflang=de href=/de/>",
            "/ [link: </start>; rel=alternate; hreflang=de] Home",
        ]);
}
