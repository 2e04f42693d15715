use crate::rules::prelude::*;
use crate::value::language::Hreflang;

pub const RULE: Rule =
    Rule::warning("broken-alternate", &[Check::Observed(&[Kind::Alternate], check)])
        .yields_to(&[&super::missing_page::RULE])
        .page(include_str!("../../../rules/page/broken-alternate.md"));

fn check(link: Node, seen: &Seen, file: &File, findings: &mut Findings) {
    // A page with an entry of its own is reported there.
    let Some(href) = link
        .child(Kind::Href)
        .filter(|href| href.key().is_some_and(|key| !seen.survey.listed.contains(&key)))
    else {
        return;
    };
    let may_redirect =
        link.child(Kind::Hreflang).and_then(Node::hreflang) == Some(Hreflang::Default);
    let (label, fault) = match seen.last().error() {
        Some(error) if !error.is_inconclusive() => {
            ("no page here", format!("cannot be fetched: {}", error.cause))
        }
        _ if seen.is_loop || (seen.own().hop().is_some() && !may_redirect) => {
            ("redirects", format!("redirects: {}", seen.route(href.text())))
        }
        _ if seen.survey.is_catch_all(seen.own())
            && !href.is_home(file.context.address.as_ref()) =>
        {
            ("no page here", "answers like a URL that does not exist".into())
        }
        _ => return,
    };
    findings
        .add(
            href.value_span(),
            format!("the alternate {} {fault}", href.quoted()),
            "link to the translation's own URL, or drop the link if the page is not translated",
        )
        .label(label);
}

#[test]
fn cases() {
    Cases::of(&RULE).on_server("/sitemap.xml <loc>~/</loc><xhtml:link rel='alternate' hreflang='de' href='~/de'/> | / Home").pass(&["/de Start", "/de 403"]).fail(&["/de 404", "/de 301 /"]);
}
