//! Rewrites a date in another format as a W3C datetime, unless it is ambiguous.

use super::{Date, calendar};

#[derive(Debug, PartialEq, Eq)]
pub struct Respelled {
    pub text: String,
    /// Whether it says all that the original said. A time with no zone is dropped, since we do not
    /// guess the zone.
    pub is_exact: bool,
}

pub fn respell(text: &str) -> Option<Respelled> {
    let respelled = year_first(text)
        .or_else(|| match &readings(text)[..] {
            [only] => year_first(only),
            _ => None,
        })
        .or_else(|| {
            // A two-digit year is ambiguous, and so is a zone name such as `CST`.
            let has_year =
                text.split(' ').any(|word| word.len() == 4 && word.bytes().all(is_digit));
            let has_zone =
                text.ends_with(|c: char| c.is_ascii_digit()) || is_utc(text.rsplit(' ').next()?);
            Some(Respelled { text: calendar::rfc822_as_w3c(text)?, is_exact: has_year && has_zone })
        })?;
    Date::parse(&respelled.text).is_ok().then_some(respelled)
}

/// Each way to read a date whose year comes last, rewritten with its year first.
pub fn readings(text: &str) -> Vec<String> {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let mut parts = Vec::new();
    let mut rest = text;
    while parts.len() < 3 && !rest.is_empty() {
        let part = rest.trim_start_matches(['/', '.', '-', ',', ' ']);
        let (part, after) =
            part.split_at(part.find(['/', '.', '-', ',', ' ']).unwrap_or(part.len()));
        parts.push(part.to_ascii_lowercase());
        rest = after;
    }
    let [first, second, year] = &parts[..] else { return Vec::new() };
    let number = |part: &str| {
        Some(part.trim_end_matches(char::is_alphabetic))
            .filter(|digits| {
                digits.len() <= 2 && ["", "st", "nd", "rd", "th"].contains(&&part[digits.len()..])
            })?
            .parse::<usize>()
            .ok()
    };
    let month = |part: &str| {
        number(part).or_else(|| {
            Some(1 + MONTHS.iter().position(|name| part.len() >= 3 && name.starts_with(part))?)
        })
    };
    let spell = |[day, in_month]: [&String; 2]| {
        Some(format!("{year}-{:02}-{:02}", month(in_month)?, number(day)?))
            .filter(|date| year.len() == 4 && Date::parse(date).is_ok())
    };
    let mut dates: Vec<_> = [[first, second], [second, first]]
        .into_iter()
        .filter_map(spell)
        .map(|date| date + rest.trim_start_matches(','))
        .collect();
    dates.dedup();
    dates
}

fn year_first(text: &str) -> Option<Respelled> {
    let mut rest = text;
    let mut spelled = String::with_capacity(text.len() + 4);
    if text.bytes().take_while(|&byte| is_digit(byte)).count() == 8 && text.starts_with(['1', '2'])
    {
        spelled.extend([&text[..4], "-", &text[4..6], "-", &text[6..8]]);
        rest = &text[8..];
    } else {
        spelled.push_str(digits(&mut rest).filter(|year| year.len() == 4)?);
        for _month_and_day in 0..2 {
            rest = rest.strip_prefix(['-', '/', '.'])?;
            push_padded(&mut spelled, '-', digits(&mut rest)?);
        }
    }
    let date_length = spelled.len();
    let is_exact = match rest.strip_prefix(['T', 't', ' ']) {
        Some(time) => push_time(&mut spelled, time.trim_start())?,
        None if rest.is_empty() => true,
        None => push_zone(&mut spelled, rest).map(|()| false)?,
    };
    if !is_exact {
        spelled.truncate(date_length);
    }
    Some(Respelled { text: spelled, is_exact })
}

/// Gives whether the time has a zone.
fn push_time(spelled: &mut String, mut rest: &str) -> Option<bool> {
    push_padded(spelled, 'T', digits(&mut rest)?);
    rest = rest.strip_prefix(':')?;
    push_padded(spelled, ':', digits(&mut rest)?);
    if let Some(seconds) = rest.strip_prefix(':') {
        rest = seconds;
        push_padded(spelled, ':', digits(&mut rest)?);
        if let Some(fraction) = rest.strip_prefix(['.', ',']) {
            rest = fraction;
            spelled.extend(digits(&mut rest).into_iter().flat_map(|digits| [".", digits]));
        }
    }
    match rest.trim_start() {
        "" => Some(false),
        zone => push_zone(spelled, zone).map(|()| true),
    }
}

fn push_zone(spelled: &mut String, zone: &str) -> Option<()> {
    if is_utc(zone) {
        spelled.push('Z');
        return Some(());
    }
    let sign = if zone.starts_with('+') { '+' } else { '-' };
    let mut rest = zone.strip_prefix(['+', '-', '−'])?;
    let number = digits(&mut rest)?;
    let (hours, minutes) = match rest.strip_prefix(':') {
        Some(minutes) => {
            rest = minutes;
            (number, digits(&mut rest)?)
        }
        None if number.len() == 4 => number.split_at(2),
        None => (number, "00"),
    };
    push_padded(spelled, sign, hours);
    spelled.extend([":", minutes]);
    // Go prints the zone's name after its offset.
    let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_uppercase());
    (rest.is_empty() || rest.strip_prefix(' ').is_some_and(is_name)).then_some(())
}

fn is_utc(zone: &str) -> bool {
    matches!(zone, "Z" | "z" | "UT" | "UTC" | "GMT")
}

fn is_digit(byte: u8) -> bool {
    byte.is_ascii_digit()
}

fn digits<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(|&byte| is_digit(byte)).count());
    *rest = after;
    (!digits.is_empty()).then_some(digits)
}

fn push_padded(spelled: &mut String, separator: char, digits: &str) {
    spelled.push(separator);
    spelled.extend([if digits.len() == 1 { "0" } else { "" }, digits]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn respells_what_reads_one_way() {
        let cases = [
            ("2024-5-6", "2024-05-06", true),
            ("2024/05/06", "2024-05-06", true),
            ("20240506", "2024-05-06", true),
            ("2024-05-06t7:08:09,5z", "2024-05-06T07:08:09.5Z", true),
            ("2024-05-06 07:08:09 +0100 CET", "2024-05-06T07:08:09+01:00", true),
            ("2024-05-06T07:08:09−05", "2024-05-06T07:08:09-05:00", true),
            ("Mon, 06 May 2024 08:00:00 GMT", "2024-05-06T08:00:00Z", true),
            ("25/03/2024", "2024-03-25", true),
            ("3/25/2024 8:00:00 UTC", "2024-03-25T08:00:00Z", true),
            ("05.05.2024", "2024-05-05", true),
            ("March 4, 2024", "2024-03-04", true),
            ("4th Sept 2024", "2024-09-04", true),
            ("2024-05-06 07:08:09", "2024-05-06", false),
            ("2024-05-06+02:00", "2024-05-06", false),
        ];
        for (written, text, is_exact) in cases {
            assert_eq!(respell(written), Some(Respelled { text: text.into(), is_exact }));
        }
    }

    #[test]
    fn leaves_what_does_not() {
        for text in
            ["06/05/2024", "24-05-06", "06052012", "2024-13-01", "1714982400", "2024-05-06 7:08 PM"]
        {
            assert_eq!(respell(text), None, "{text}");
        }
    }
}
