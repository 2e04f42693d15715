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
    if let Some(error) = seen.own().error().filter(|error| error.is_missing()) {
        let help = match error.status {
            Some(400 | 414) => {
                "the server rejects this URL as it is written: correct it, or leave it out of the \
                 sitemap"
            }
            _ => "publish the page, correct the URL, or leave it out of the sitemap",
        };
        findings.add(
            node.value_span(),
            format!("the page {} is missing: {}", node.quoted(), error.cause),
            help,
        );
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .on_server("/sitemap.xml urls /a")
        .pass(&["/a A", "/a 403", "/a 500", "/a 301 /b"])
        .fail(&["/a 404", "/a 410", "/a 400"]);
}
