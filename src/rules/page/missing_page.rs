use crate::pages::CommonCause;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule::error("missing-page", &[Check::Fact(all), Check::Observed(Kind::PAGES, one)])
        .yields_to(&[&super::doubled_base_path::RULE])
        .page(include_str!("../../../rules/page/missing-page.md"));

fn all(fact: &Fact, _: &File, findings: &mut Findings) {
    if let FactKind::NoPages(folder) = &fact.kind {
        let help = "check the folder that your build writes, or pass `--pages-from` with that \
                    folder or with a server";
        findings
            .add(
                fact.span,
                format!("there are no pages at all in {}: is this the build?", quote(folder)),
                help,
            )
            .label("no pages")
            .site_wide();
    }
}

fn one(node: Node, seen: &Seen, _: &File, findings: &mut Findings) {
    let Some(error) = seen.own().error().filter(|error| error.is_missing()) else { return };
    // Each page gives the finding, so that a baseline must accept them all, and the first is reported.
    if let Some((message, help)) = common_cause(node, seen) {
        findings.add(node.value_span(), message, help).label("the first of them").site_wide();
        return;
    }
    let help = match error.status {
        Some(400 | 414) => {
            "the server rejects this URL as it is written: correct it, or leave it out of the sitemap"
        }
        _ => "publish the page, correct the URL, or leave it out of the sitemap",
    };
    let message = format!("the page {} is missing: {}", node.quoted(), error.cause);
    findings.add(node.value_span(), message, help);
}

fn common_cause(node: Node, seen: &Seen) -> Option<(String, String)> {
    Some(match seen.audit.common_cause.as_ref()? {
        CommonCause::Prefix { prefix, .. } if !node.url()?.normal_tail().contains(prefix) => return None,
        CommonCause::Prefix { prefix, is_glued, found } => {
            let (own, folder) = (quote(prefix), quote(&format!("{prefix}/")));
            let message = format!("{} are missing, and would be found without {own} in their URLs", count(*found, "page"));
            let help = if *is_glued {
                format!("write {folder} in the generator's site URL: it is joined to each path with no slash")
            } else {
                format!("drop {own} from the URLs; if the site is published below {folder}, say so with `--base-url`")
            };
            (message, help)
        }
        CommonCause::Rendered { missing, built } => (
            format!(
                "{} listed pages have no file, and the folder holds only {}",
                thousands(*missing),
                count(*built, "page")
            ),
            "if a server renders them, start it and pass its URL to `--pages-from`; if not, the build is not whole".into(),
        ),
    })
}

#[test]
fn cases_with_one_cause() {
    Cases::of(&RULE)
        .named("cause")
        .in_folder("/ Home | /p{0..3}/ Page {n}")
        .config("base-url = 'https://www.example.com/'")
        .fail(&[
            "/sitemap.xml urls /en /en/p{0..3}/",
            "/sitemap.xml urls /manualindex.html /manualp{0..3}/",
            "/sitemap.xml urls / /product/{0..20}",
            "/sitemap.xml urls /x/p0/ /y/p1/ /z/p2/",
        ]);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /a / | / Home")
        .pass(&["/a A", "/a 403", "/a 500", "/a 301 /b"])
        .fail(&["/a 404", "/a 410", "/a 400"]);
}
