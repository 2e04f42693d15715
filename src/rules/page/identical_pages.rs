use crate::pages::Identical;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("identical-pages", &[Check::Observed(Kind::PAGES, check)])
    .yields_to(&[&crate::rules::url::listed_index_file::RULE])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/page/identical-pages.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    // `listed` is the number of listed pages that have this content.
    let Some(&Identical { original, listed }) = seen.audit.identical.get(&seen.page) else {
        return;
    };
    let url = node.quoted();
    let other = quote(seen.survey.pages.url(original).as_str());
    let entry = seen.audit.first_entries.get(&original).cloned();
    let (label, message, help) = match (&entry, listed) {
        (None, _) => (
            "not the linked URL",
            format!(
                "{url} has the same content as {other}, which is the URL that the site links to"
            ),
            "make the generator list the URLs that the site links to, and redirect these or make those canonical",
        ),
        (_, ..=2) => (
            "a copy",
            format!(
                "{url} has the same content as {other}, and neither names the other as canonical"
            ),
            "list only one of the two, and redirect the other or make the first its canonical URL",
        ),
        _ => (
            "one of many",
            format!(
                "{url} is one of {} listed pages with the same content as {other}",
                thousands(listed)
            ),
            "give each its own content on the server, or list only the one that they all are",
        ),
    };
    let finding = findings
        .add(node.value_span(), message, help)
        .label(label)
        .group_by((listed > 2).then_some(original))
        .related("the first", entry);
    if seen.audit.orphans.pages.contains(&seen.page) {
        finding.graver_form_of("orphan-page");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /p{0..3} | /p2 Other | / <a href=/p1></a><a href=/q></a>")
        .config("crawl = true")
        .pass(&[
            "/p{0..3} Page {n}",
            "/p{0..2} <title>{n}</title><main></main>", "/p{0..2} <main> <div></div></main><article>{n}</article>",
            "/p{0..3} <link rel=canonical href=/>",
            "/p{0..2} <link rel=alternate hreflang=de href=/p0><link rel=alternate hreflang=de-AT href=/p1>",
            "/sitemap.xml <url><loc>https://www.example.com/p0</loc><xhtml:link rel='alternate' hreflang='de' href='https://www.example.com/p1'/></url>\
             <url><loc>https://www.example.com/p1</loc></url> | /p{0..2} Same",
            "/p0 Zero | /p1 Same | /q Same",
        ])
        .fail(&[
            "/p{0..3} Same",
            "/p{0..2} <link rel=canonical href=/p{n}><nav>{n}</nav><main>Same</main>",
            "/p0 Same | /p1 One | /q Same",
        ]);
}
