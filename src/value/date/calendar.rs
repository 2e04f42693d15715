//! The only file that uses chrono, so that a change of calendar library touches nothing else.

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveTime, SecondsFormat};

use super::{Date, Precision};

pub(super) fn midnight(year: u32, month: u32, day: u32) -> Option<i64> {
    let date = NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)?;
    Some(date.and_time(NaiveTime::MIN).and_utc().timestamp())
}

pub fn as_w3c(timestamp: i64) -> String {
    DateTime::from_timestamp(timestamp, 0)
        .unwrap_or_default()
        .to_rfc3339_opts(SecondsFormat::Secs, true)
}

/// A moment for people, as in "26 December 2026, 08:30 UTC".
pub fn in_words(timestamp: i64) -> String {
    DateTime::from_timestamp(timestamp, 0)
        .unwrap_or_default()
        .format("%-d %B %Y, %H:%M UTC")
        .to_string()
}

/// The date format of RSS and HTTP.
pub fn parse_rfc822(text: &str) -> Option<Date> {
    Some(Date { timestamp: rfc822(text)?.timestamp(), precision: Precision::Second })
}

pub(super) fn rfc822_as_w3c(text: &str) -> Option<String> {
    Some(rfc822(text)?.to_rfc3339_opts(SecondsFormat::Secs, true))
}

fn rfc822(text: &str) -> Option<DateTime<FixedOffset>> {
    // Feed readers take `UTC`, although the RFC spells it `UT`.
    let text = if text.ends_with(" UTC") { &text[..text.len() - 1] } else { text };
    DateTime::parse_from_rfc2822(text).ok()
}
