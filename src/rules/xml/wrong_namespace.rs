use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("wrong-namespace", &[Check::Fault(check)])
    .fix(Safety::Safe)
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/xml/wrong-namespace.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    let FaultKind::WrongNamespace { meant, is_declared } = fault.kind else { return };
    let span = fault.span;
    let uri = meant.uri();
    let found = file.quote(fault.span);
    if is_declared {
        let message = if span.is_empty() {
            "the namespace is empty".to_owned()
        } else {
            format!("wrong namespace {found}")
        };
        findings
            .add_about_file(
                span,
                message,
                format!(
                    "write exactly `{uri}`: a namespace is a name, not a link, so every character \
                     counts"
                ),
            )
            .fix(Safety::Safe, [Edit::replace(span, uri)]);
    } else {
        let declaration = format!("xmlns=\"{uri}\"");
        let edit = file
            .document
            .root
            .as_ref()
            .map(|root| Edit::insert(root.name.end(), format!(" {declaration}")));
        findings
            .add_about_file(
                span,
                format!("{found} has no namespace"),
                format!("add `{declaration}` to the root element"),
            )
            .label("no `xmlns`")
            .fix(Safety::Safe, edit);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<urlset{}><url><loc>https://www.example.com/</loc></url></urlset>")
        .pass(&["\txmlns='http://www.sitemaps.org/schemas/sitemap/0.9'"])
        .fail(&[
            "\t",
            "\txmlns='https://www.sitemaps.org/schemas/sitemap/0.9'",
            "\txmlns='http://www.google.com/schemas/sitemap/0.84'",
        ]);
}
