use crate::rules::prelude::*;
use crate::value::reference::{self, Reference};

pub const RULE: Rule = Rule::error("unescaped-ampersand", &[Check::Fault(check)])
    .fix(Safety::Safe)
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/xml/unescaped-ampersand.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    let FaultKind::Syntax(Syntax::BareAmpersand { value }) = fault.kind else { return };
    let rest = Span::new(fault.span.start(), value.end());
    let escaped =
        reference::rewrite(rest.of(file.text()), Reference::Bare, |_| Some("&amp;".into()));
    findings
        .add(fault.span, "`&` is not escaped", "write `&amp;`, in URLs too")
        .fix(Safety::Safe, [Edit::replace(rest, escaped)]);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::URL)
        .pass(&[
            "https://www.example.com/?a&amp;b&#38;c",
            "<![CDATA[https://www.example.com/?a&b]]>",
        ])
        .fail(&["https://www.example.com/?a=1&b=2&c=3", "https://www.example.com/a&"]);
}
