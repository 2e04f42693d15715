use crate::rules::prelude::*;
use crate::source::as_plain_blank;

pub const RULE: Rule = Rule::warning("stray-text", &[Check::Fault(check)])
    .fix(Safety::Safe)
    .yields_to(&[&super::missing_loc::RULE])
    .page(include_str!("../../../rules/structure/stray-text.md"));

fn check(fault: &Fault, file: &File, findings: &mut Findings) {
    let FaultKind::StrayText { parent } = fault.kind else { return };
    let span = fault.span;
    let inside = parent.usual_name();
    match as_plain_blank(span.of(file.text())) {
        Some((name, plain)) => findings
            .add(
                span,
                format!("{name} stands between the elements of `{inside}`"),
                "indent with plain spaces: this comes from pasting XML out of a web page",
            )
            .label("looks like a space")
            .fix(Safety::Safe, [Edit::replace(span, plain)]),
        None => findings.add(
            span,
            format!("stray text {} in `{inside}`", file.quote(span)),
            "remove it, or put it in the element that it belongs to",
        ),
    };
}

#[test]
fn cases() {
    Cases::of(&RULE).pass(&["<url> <!-- a --> <loc>https://www.example.com/</loc></url>"]).fail(&[
        "<url><loc>https://www.example.com/</loc></url>,",
        "<url>\u{a0}\u{a0}<loc>https://www.example.com/</loc></url>",
        "\u{feff}<url><loc>https://www.example.com/</loc></url>",
    ]);
}
