use super::unset;
use crate::rules::prelude::*;
use crate::value::date::{Date, DateFault, Problem, as_w3c, readings, respell};

pub const RULE: Rule = Rule::error("invalid-date", &[Check::Node(Kind::DATES, check)])
    .fix(Safety::Safe)
    .only_if(|chunk, _| chunk.summary.has(Anomaly::OddDate))
    .page(include_str!("../../../rules/date/invalid-date.md"));

/// What PHP makes of MySQL's zero date, and what other programs write for no value.
const NEVER_SET: [&str; 9] = [
    "0000",
    "-0001-11-30",
    "-001-11-30",
    "none",
    "null",
    "undefined",
    "nan",
    "invalid date",
    "false",
];

fn check(node: Node, _: &File, findings: &mut Findings) {
    let Some(fault) = node.date_fault().filter(|fault| fault.problem != Problem::NoZone) else {
        return;
    };
    if super::calendar::report(node, findings) {
        return;
    }
    let text = node.text();
    let message = |what: &str| [&node.quoted(), " ", what].concat();
    if !text.starts_with(['1', '2'])
        && NEVER_SET.iter().any(|start| {
            text.get(..start.len()).is_some_and(|prefix| prefix.eq_ignore_ascii_case(start))
        })
    {
        return unset::report(node, message("is a date that was never set"), findings);
    }
    if text
        .split([' ', ','])
        .filter(|part| part.len() >= "YYYY-MM-DD".len() && Date::parse(part).is_ok())
        .count()
        > 1
    {
        findings
            .add(
                node.value_span(),
                message("holds more than one date"),
                "write only the latest of them",
            )
            .label("several dates");
        return;
    }
    let (what, label) = diagnose(text, fault);
    let span =
        if fault.problem == Problem::Year { node.value_span() } else { node.span_of(fault.span) };
    let finding = match (respell(text), unix_time(text)) {
        (Some(meant), _) if meant.is_exact => findings
            .add(span, message(what), ["write `", &meant.text, "`"].concat())
            .fix(Safety::Safe, node.edit_value(&meant.text)),
        (Some(meant), _) => findings
            .add(
                span,
                message(what),
                [
                    "write `",
                    &meant.text,
                    "`, or give the time with its zone as in `2024-05-06T07:08:09+01:00`",
                ]
                .concat(),
            )
            .fix(Safety::Unsafe, node.edit_value(&meant.text)),
        (_, Some(meant)) => findings
            .add(span, message("is a Unix timestamp"), format!("write `{meant}`"))
            .fix(Safety::Unsafe, node.edit_value(&meant)),
        _ => match &readings(text)[..] {
            [one, other] => findings
                .add(
                    span,
                    message("does not say which number is the month"),
                    format!("write `{}` or `{}`", &one[..10], &other[..10]),
                )
                .group_by("ambiguous"),
            _ => findings.add(
                span,
                message(what),
                "write a real date as `2024-05-06`, or as `2024-05-06T07:08:09+01:00`",
            ),
        },
    };
    finding.label(label).patterned(text);
}

/// The end of the message, and a label that says what was expected at the fault.
fn diagnose(text: &str, fault: DateFault) -> (&'static str, &'static str) {
    let is_out_of_range =
        fault.span.len() == 2 && fault.span.of(text).bytes().all(|byte| byte.is_ascii_digit());
    match fault.problem {
        Problem::Year => ("does not start with a year of four digits", "the year comes first"),
        Problem::Month if is_out_of_range => {
            ("has a month that does not exist", "expected 01 to 12")
        }
        Problem::Day if is_out_of_range => {
            ("has a day that does not exist", "not a day of that month")
        }
        Problem::Month | Problem::Day => {
            ("is not written as `YYYY-MM-DD`", "expected `-` and two digits")
        }
        Problem::Separator => {
            ("has no `T` between its date and its time", "expected a capital `T`")
        }
        Problem::Hour | Problem::Minute | Problem::Second if is_out_of_range => {
            ("has a time that does not exist", "expected 00:00:00 to 23:59:59")
        }
        Problem::Hour | Problem::Minute | Problem::Second => {
            ("has a time that is not written as `hh:mm:ss`", "expected two digits for each part")
        }
        Problem::Fraction => {
            ("has a malformed fraction of a second", "expected `.` and at least one digit")
        }
        Problem::Zone | Problem::NoZone => {
            ("has a malformed time zone", "expected `Z`, or an offset such as `+01:00` up to 14:00")
        }
        Problem::ZoneWithoutTime => ("has a time zone but no time", "a zone needs a time"),
    }
}

/// The W3C form of a Unix timestamp in seconds or milliseconds, if it is from 2001 to 2033.
fn unix_time(text: &str) -> Option<String> {
    let is_likely = matches!(text.len(), 10 | 13)
        && text.starts_with('1')
        && text.bytes().all(|byte| byte.is_ascii_digit());
    is_likely.then(|| text[..10].parse().ok().map(as_w3c))?
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in("<lastmod>{}</lastmod>")
        .pass(&["2024-02-29", "2024-05-06T23:59:59.123456+14:00"])
        .fail(&[
            "2023-02-29",
            "2024-13-01",
            "2024-5-6",
            "25/03/2024",
            "06/05/2024",
            "March 4, 2024",
            "0000-00-00",
            "1714979289",
            "2024-05-06 07:08:09",
            "2024-05-06T24:00:00Z",
            "2024-05-06T07:08:09+0100",
            "2024-05-06T07:08:09+15:00",
            "2024-05-06Z",
        ]);
}

#[test]
fn cases_with_a_cause() {
    Cases::of(&RULE)
        .named("cause")
        .each_in("<lastmod>{}</lastmod>")
        .fail(&["1403-02-31", "2024-05-06T07:08:09Z 2024-06-01T07:08:09Z"]);
}
