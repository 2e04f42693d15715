use crate::rules::prelude::*;
use crate::value::date::{Problem, respell};

pub const RULE: Rule = Rule::error("invalid-date", &[Check::Node(Kind::DATES, check)])
    .fix(Safety::Safe)
    .page(include_str!("../../../rules/date/invalid-date.md"));

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(fault) = node.date_fault() else { return };
    let label = match fault.problem {
        Problem::Year => "expected a year of four digits, from 0001",
        Problem::Month => "expected `-` and a month from 01 to 12",
        Problem::Day => "expected `-` and two digits for a day of that month",
        Problem::Separator => "expected a capital `T` before the time",
        Problem::Hour => "expected an hour from 00 to 23",
        Problem::Minute => "expected `:` and a minute from 00 to 59",
        Problem::Second => "expected a second from 00 to 59",
        Problem::Fraction => "expected `.` and at least one digit",
        Problem::Zone => "expected `Z`, or an offset such as `+01:00` up to 14:00",
        Problem::ZoneWithoutTime => "a zone needs a time",
        Problem::NoZone => return,
    };
    let (span, message) =
        (node.span_of(fault.span), [&node.quoted(), " is not a W3C datetime"].concat());
    match respell(node.text()) {
        Some(meant) if meant.is_exact => findings
            .add(span, message, format!("write `{}`", meant.text))
            .fix(Safety::Safe, node.edit_value(&meant.text)),
        Some(meant) => findings
            .add(
                span,
                message,
                "write the date alone, or a time with its zone as in `2024-05-06T07:08:09+01:00`",
            )
            .fix(Safety::Unsafe, node.edit_value(&meant.text)),
        None => findings.add(
            span,
            message,
            "write a real date as `2024-05-06`, or as `2024-05-06T07:08:09+01:00`",
        ),
    }
    .label(label)
    .patterned(node.text());
}
