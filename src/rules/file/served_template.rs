use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("served-template", &[Check::Fault(check)])
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/file/served-template.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if fault.kind == FaultKind::Template && file.context.is_served {
        let help =
            "publish what the generator builds from it: the source file is being deployed as it is";
        findings
            .add(fault.span, "the server sends a template that was never rendered", help)
            .label("template syntax");
    }
}

#[test]
fn cases() {
    Cases::of(&RULE).on_server("/sitemap.xml urls /a").pass(&["/sitemap.xml urls /{{a}}"]).fail(&[
        "/sitemap.xml <urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>{% for page in \
         pages %}</urlset>",
    ]);
}
