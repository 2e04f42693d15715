use crate::rules::prelude::*;
use crate::value::url::section;

pub const RULE: Rule = Rule::warning("orphan-page", &[Check::Observed(Kind::PAGES, check)])
    .needs(&[Evidence::Crawl])
    .yields_to(&[&super::identical_pages::RULE])
    .harm(Harm::HidesPages)
    .page(include_str!("../../../rules/page/orphan-page.md"));

fn check(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let orphans = &seen.audit.orphans;
    // Skip copies when the whole site gets one finding: on a copy, that finding would yield to
    // `identical-pages` and be lost.
    let is_copy = seen.audit.identical.contains_key(&seen.page);
    if !orphans.pages.contains(&seen.page) || (is_copy && orphans.are_nearly_all) {
        return;
    }
    let doubt = match orphans.has_unfollowed_links {
        true => "; but a link that was skipped or given up may lead there",
        false => "",
    };
    if orphans.are_nearly_all {
        let message = format!(
            "no link leads from the home page to {} of the {} listed pages, so the menu is probably built by a script",
            thousands(orphans.pages.len()),
            thousands(seen.audit.patterns.html_pages)
        );
        let help = format!(
            "send the menu as `<a href>` links in the HTML: not every crawler runs scripts{doubt}"
        );
        findings
            .add_about_file(node.value_span(), message, help)
            .label("the first of them")
            .site_wide();
    } else {
        let site_path = seen.survey.base_path();
        findings
            .add(
                node.value_span(),
                format!("no path of links leads from the home page to {}", node.quoted()),
                format!("link to it from a page that visitors reach, or retire it if it was forgotten{doubt}"),
            )
            .group_by(section(node.text(), site_path));
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls / /a/ | / Home | /a/ A")
        .config("crawl = true")
        .pass(&[
            "/ <a href=a/>",
            "/ <a href=/old> | /old 301 /a/",
            "/ <a href=/b> | /b <meta name=robots content=noindex><a href=/a/>",
            "/ <a href=http://example.com/a/index.html?from=menu>",
            "/a/ <meta name=robots content=noindex>",
            "/ <a href=/b> | /b 500",
            "/ 404",
            "/ {<a href=/> * 210000}",
        ])
        .fail(&[
            "/a/ <a href=/a/>",
            "/ <a href=/b> | /b 404",
            "/sitemap.xml urls / /a/ /b/ | /a/ <a href=/b/> | /b/ <a href=/a/>",
            "/sitemap.xml urls / /p{0..9} | /p{0..9} Page {n}",
        ]);
}
