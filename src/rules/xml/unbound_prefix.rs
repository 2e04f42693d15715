use crate::model::Namespace;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("unbound-prefix", &[Check::Fault(check)])
    .fix(Safety::Safe)
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/xml/unbound-prefix.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    if fault.kind != FaultKind::Syntax(Syntax::UnboundPrefix) {
        return;
    }
    let prefix = fault.span.of(file.text());
    let message = format!("the prefix {} is not declared", quote(prefix));
    let Some((namespace, root)) = Namespace::with_prefix(prefix).zip(file.document.root.as_ref())
    else {
        findings.add_about_file(
            fault.span,
            message,
            "declare its namespace on the root element, or remove what uses it",
        );
        return;
    };
    let declaration = format!("xmlns:{prefix}=\"{}\"", namespace.uri());
    findings
        .add_about_file(fault.span, message, format!("add `{declaration}` to the root element"))
        .label("first used here")
        .fix(Safety::Safe, [Edit::insert(root.attributes_end, format!(" {declaration}"))]);
}

#[test]
fn cases() {
    Cases::of(&RULE).pass(&["<a:b xmlns:a='urn:a'/>"]).fail(&["<mobile:mobile/>", "<a:b/>"]);
}
