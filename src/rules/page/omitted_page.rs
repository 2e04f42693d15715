use crate::rules::prelude::*;
use crate::value::url::section;

pub const RULE: Rule = Rule::warning("omitted-page", &[Check::Fact(check)])
    .needs(&[Evidence::Links, Evidence::CatchAll])
    .graver_form_of("unlisted-page")
    .harm(Harm::HidesPages)
    .page(include_str!("../../../rules/page/omitted-page.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    let FactKind::OmittedPage { url, linked_from } = &fact.kind else { return };
    let finding = match linked_from {
        Some(source) => findings
            .add(
                fact.span,
                format!("{} is in no sitemap, though {} links to it", quote(url), quote(source)),
                "make the generator list it, or mark it `noindex` if it should not be found",
            )
            .group_by(section(
                url,
                file.context.address.as_ref().map_or("/", |address| address.path()),
            )),
        None => findings.add(
            fact.span,
            format!("the home page {} is in no sitemap", quote(url)),
            "make the generator list it",
        ),
    };
    finding.about_unlisted_page(url);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls / /b/ | / <a href=/a/> | /b/ B | /a/ A")
        .pass(&[
            "/a/ <meta name=robots content=noindex>",
            "/a/ <link rel=canonical href=/b/>",
            "/a/ 301 /b/",
            "/a/ 404",
            "/a/ [content-type: application/pdf] A",
            "/a/ Lost | * Lost",
            "/a/ B",
            "/robots.txt User-agent: *\nDisallow: /a",
            "/ <a href=/a/ rel=nofollow>",
            "/ <meta name=robots content=nofollow><a href=/a/>",
            "/ [x-robots-tag: nofollow] <a href=/a/>",
            "/ <a href=/B/index.html> | /B/index.html Other",
            "/ <a href=/a/?sort=up> | /a/?sort=up A",
            "/ <a href=/tags/a/> | /tags/a/ A",
            "/ <a href=/c/> | /c/ <meta name=robots content=noindex><a href=/a/>",
            "/b/ 301 /a/",
            "/sitemap.xml index /a.xml /b.xml | /a.xml urls / | /b.xml 403",
        ])
        .fail(&[
            "/a/ A",
            "/ Home | /b/ <base href=/a/c/><A HREF='../#top'>",
            "/ <a href=/old> | /old 301 /a/",
            "/ <link rel=alternate hreflang=de href=/a/>",
            "/sitemap.xml urls /b/ | / 302 /en/ | /en/ Home",
            "/ <a href=/a> | /a <link rel=canonical href=/a/>",
            "/sitemap.xml urls / /?p=1 | / <a href=?p=2> | /?p=1 One | /?p=2 Two",
        ]);
}
