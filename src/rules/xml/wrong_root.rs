use crate::model::Namespace;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::error("wrong-root", &[Check::Fault(check), Check::Sitemap(index_of_pages)])
        .harm(Harm::ExcludesPages)
        .page(include_str!("../../../rules/xml/wrong-root.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    let span = fault.span;
    let found = || file.quote(fault.span);
    match fault.kind {
        FaultKind::HtmlPage => {
            let help = "serve the XML itself: a catch-all route, an error page or a login page is \
                        answering in its place";
            findings.add(span, "this is an HTML page, not a sitemap", help).label("HTML");
        }
        FaultKind::OtherContent(what) => {
            let help = "serve the XML itself: a rule for missing media, or a wrong upload, is \
                        answering in its place";
            findings.add(span, format!("this is {what}, not a sitemap"), help);
        }
        FaultKind::UnknownRoot => {
            findings.add(
                span,
                format!("{} is not the root of a sitemap", found()),
                "use `urlset` for pages or `sitemapindex` for sitemaps; RSS 2.0 and Atom also work",
            );
        }
        FaultKind::NoUrls => {
            findings
                .add(
                    span,
                    "the file is neither XML nor a list of URLs",
                    "write a `urlset`, or one absolute URL on each line",
                )
                .label("not a sitemap");
        }
        FaultKind::MissingRoot(root) => {
            let help = format!(
                "put the entries inside `<{} xmlns=\"{}\">`",
                root.shape().name,
                Namespace::Sitemap.uri()
            );
            findings
                .add_about_file(span, "the entries have no root element", help)
                .label("no root around this");
        }
        _ => {}
    }
}

fn index_of_pages(file: &File, findings: &mut Findings) {
    if file.document.is_index_of_pages() {
        findings.add_about_file(
            file.document.root_span(),
            "this `sitemapindex` lists pages, not sitemaps",
            "make the root `urlset`, and each `sitemap` a `url`",
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("")
        .pass(&["/sitemap.xml <rss version='2.0'><channel><item><link>https://www.example.com/a</link></item></channel></rss>"])
        .fail(&[
            "/sitemap.xml <!doctype html><html></html>",
            "/sitemap.xml <pages/>",
            "/sitemap.xml Not found",
            "/sitemap.xml index / /about/ /a.html",
            "/sitemap.xml gif 1 1",
        ]);
}
