use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("nested-index", &[Check::Fact(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/index/nested-index.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    match &fact.kind {
        FactKind::ListsItself => {
            findings
                .add(
                    fact.span,
                    "the index lists itself",
                    "remove this entry: the generator collects every sitemap file, its own output \
                     too",
                )
                .label("this file");
        }
        FactKind::ChildIsIndex(root) => {
            findings
                .add(
                    fact.span,
                    format!("{} is itself an index", file.quote(fact.span)),
                    "list its sitemaps here directly, or name both indexes in robots.txt",
                )
                .related("its root", root.clone());
        }
        _ => {}
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .in_folder("/sitemap.xml index /a.xml | /b.xml urls /")
        .pass(&["/a.xml urls /a"])
        .fail(&["/a.xml index /b.xml", "/sitemap.xml index /b.xml /sitemap.xml"]);
}
