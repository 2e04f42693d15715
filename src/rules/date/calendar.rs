//! Dates that a generator wrote in the calendar of its locale.

use crate::rules::prelude::*;

/// Reports a date whose year is a recent year in another calendar. Returns whether it reported.
pub fn report(node: Node, findings: &mut Findings) -> bool {
    let Some(calendar) = calendar_of(node.text()) else { return false };
    let message = format!("{} has a year of the {calendar} calendar", node.quoted());
    let help = "convert it to the Gregorian calendar: the generator formats its dates in the site's locale";
    findings.add(node.value_span(), message, help).label("another calendar").group_by(calendar);
    true
}

fn calendar_of(date: &str) -> Option<&'static str> {
    let year: String = date.chars().map_while(digit).collect();
    // Each range runs from about 1990 to 2040.
    match year.parse().ok()? {
        1370..=1462 => Some("Persian or the Islamic"),
        2533..=2583 => Some("Buddhist"),
        _ => None,
    }
}

/// Converts a digit to ASCII. Locales with these calendars may use Arabic, Persian or Thai digits.
fn digit(character: char) -> Option<char> {
    let value =
        |zero: &char| char::from_digit(u32::from(character).checked_sub(u32::from(*zero))?, 10);
    ['0', '٠', '۰', '๐'].iter().find_map(value)
}

#[test]
fn calendars() {
    for date in ["1403-02-31", "1446/07/01", "۱۴۰۳-۱۱-۰۵"] {
        assert_eq!(calendar_of(date), Some("Persian or the Islamic"));
    }
    assert_eq!(calendar_of("2568-01-17T08:00:00+07:00"), Some("Buddhist"));
    for date in ["2024-05-06", "1403000000", "1912-04-15", "2999-12-31", "14/03/2024", ""] {
        assert_eq!(calendar_of(date), None, "{date}");
    }
}
