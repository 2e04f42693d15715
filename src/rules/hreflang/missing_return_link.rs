use itertools::Itertools;

use crate::rules::prelude::*;
use crate::value::language::Hreflang;

pub const RULE: Rule = Rule::warning(
    "missing-return-link",
    &[Check::Fact(in_sitemap), Check::Observed(Kind::PAGES, in_page)],
)
.needs(&[Evidence::PageLinks])
.page(include_str!("../../../rules/hreflang/missing-return-link.md"));

const MANY_PAGES: usize = 2;

const SAME_LINKS: &str = "give every language version the same set of links";

fn in_page(loc: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let Some(page_key) = loc.request_key() else { return };
    for link in super::page_links::of(loc, seen).unique_by(|link| link.key) {
        if seen.audit.patterns.one_way_alternates.contains(&(page_key, link.key)) {
            let message = super::page_links::blame(loc, link, "does not link back");
            findings
                .add(loc.value_span(), message, SAME_LINKS)
                .group_by(&link.language)
                .label("in this page");
        }
    }
}

fn in_sitemap(fact: &Fact, file: &File, findings: &mut Findings) {
    let FactKind::NoReturnLink { target, linking_pages } = &fact.kind else { return };
    let is_home = |path: &str| path.is_empty() || Hreflang::parse(path).is_valid();
    let site_path = file.context.address.as_ref().map_or("/", |address| address.path());
    let href = file.document.node_at(fact.span).and_then(Node::url);
    let finding = if *linking_pages >= MANY_PAGES
        && href
            .is_some_and(|url| is_home(url.path().trim_start_matches(site_path).trim_matches('/')))
    {
        let message = format!(
            "{} pages name the home page {} as their translation",
            thousands(*linking_pages),
            file.quote(fact.span)
        );
        findings
            .add(
                fact.span,
                message,
                "drop the link where a page has no translation: a home page cannot link back to \
                 them all",
            )
            .label("a home page")
    } else {
        findings.add(
            fact.span,
            format!("{} does not link back to this page", file.quote(fact.span)),
            SAME_LINKS,
        )
    };
    finding.related("its entry", target.clone());
}

#[test]
fn cases() {
    Cases::of(&RULE).pass(&["<xhtml:link rel='alternate' hreflang='de' href='https://www.example.com/unlisted'/>"]).fail(
        &[
            "<url><loc>https://www.example.com/de</loc></url><url><loc>https://www.example.com/a</loc><xhtml:link rel='alternate' \
             hreflang='de' href='https://www.example.com/de'/></url>",
            "<url><loc>https://www.example.com/de/</loc></url>\n<url><loc>https://www.example.com/{n}</loc><xhtml:link rel='alternate' \
             hreflang='de' href='https://www.example.com/de/'/></url> <!-- 2 times -->",
        ],
    );
}

#[test]
fn cases_in_pages() {
    Cases::of(&RULE)
        .named("in-pages")
        .on_server("/sitemap.xml urls / | / <link rel=alternate hreflang=de href=/de>")
        .pass(&[
            "/de <link rel=alternate hreflang=en href=/>",
            "/de [link: </>; rel=alternate; hreflang=en] Start",
            "/de 404",
            "/ <link rel=alternate hreflang=x-default href=/de> | /de Start",
            "/de Start | /sitemap-de.xml <loc>https://www.example.com/de</loc><xhtml:link rel='alternate' \
             hreflang='x-default' href='https://www.example.com/'/> | /robots.txt Sitemap: https://www.example.com/sitemap-de.xml",
        ])
        .fail(&["/de Start", "/de <link rel=alternate hreflang=en href=/en>"]);
}
