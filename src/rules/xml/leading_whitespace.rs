use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("leading-whitespace", &[Check::Fault(check)])
    .fix(Safety::Safe)
    .harm(Harm::ExcludesPages)
    .page(include_str!("../../../rules/xml/leading-whitespace.md"));

fn check(fault: &Fault, _: &File, findings: &mut Findings) {
    if fault.kind == FaultKind::LeadingWhitespace {
        let help = "make `<?xml` the very first characters; a blank line in a template, or after \
                    a PHP file's `?>`, often causes this";
        findings
            .add(fault.span, "whitespace comes before the XML declaration", help)
            .fix(Safety::Safe, [Edit::replace(fault.span, "")]);
    }
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::PROLOG)
        .pass(&["<?xml version='1.0'?>", "\u{feff}<?xml version='1.0'?>", "\t"])
        .fail(&["\t<?xml version='1.0'?>"]);
}
