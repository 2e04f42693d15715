use crate::rules::prelude::*;
use crate::value::reference::{self, Reference, html_as_numbers};

pub const RULE: Rule = Rule::error("unknown-entity", &[Check::Fault(check)])
    .fix(Safety::Safe)
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/xml/unknown-entity.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    let FaultKind::Syntax(Syntax::UnknownEntity { value }) = fault.kind else { return };
    let entity = fault.span.of(file.text());
    let message = format!("XML does not know the entity {}", quote(entity));
    // A DTD may give the name another meaning than HTML does.
    let has_dtd = file.document.faults.iter().take(4).any(|fault| fault.kind == FaultKind::Doctype);
    let numbers = if has_dtd { None } else { html_as_numbers(entity) };
    let Some(numbers) = numbers else {
        findings
            .add(
                fault.span,
                message,
                "write the text that it stands for, or `&amp;` if the `&` is meant as it is",
            )
            .group_by(entity);
        return;
    };
    let rest = Span::new(fault.span.start(), value.end());
    let rewritten =
        reference::rewrite(rest.of(file.text()), Reference::UnknownEntity, html_as_numbers);
    findings
        .add(fault.span, message, format!("write the character itself, or `{numbers}`"))
        .group_by(entity)
        .label("an HTML entity")
        .fix(Safety::Safe, [Edit::replace(rest, rewritten)]);
}

#[test]
fn cases() {
    Cases::of(&RULE).each_in("<video:title>{}</video:title>").pass(&["&lt;&#233;&#xe9;"]).fail(&[
        "caf&eacute;",
        "a&nbsp;b",
        "&nonsense;",
    ]);
}
