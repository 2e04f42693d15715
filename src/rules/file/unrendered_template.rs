use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("unrendered-template", &[Check::Fault(check)])
    .yields_to(&[&super::served_template::RULE])
    .page(include_str!("../../../rules/file/unrendered-template.md"));

fn check(fault: &Fault, _: &File, findings: &mut Findings) {
    if fault.kind == FaultKind::Template {
        let help = for_command_or_page(
            "check the sitemap that your build writes, and leave this source file out with \
                    `--exclude`",
            "check the sitemap that your build writes from it",
        );
        findings
            .add(fault.span, "this is a template, not a finished sitemap", help)
            .label("template syntax");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE).in_folder("").pass(&["/sitemap.xml urls /{{a}}"]).fail(&[
        "/sitemap.xml ---\nlayout: null",
        "/sitemap.xml <urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>{{ range \
         .Pages }}</urlset>",
    ]);
}
