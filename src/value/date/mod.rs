//! W3C Datetime, narrowed to what XML Schema also takes.

mod calendar;
mod respell;
mod usual;

use crate::source::Span;
pub use calendar::{as_w3c, in_words, parse_rfc822};
pub use respell::{readings, respell};

pub const DAY: i64 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    /// Seconds since 1970 at the start of the period, which is in UTC when it has no zone.
    pub timestamp: i64,
    pub precision: Precision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Year,
    Month,
    Day,
    Minute,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DateFault {
    pub problem: Problem,
    /// The part of the value that is wrong.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Year,
    Month,
    Day,
    Separator,
    Hour,
    Minute,
    Second,
    Fraction,
    Zone,
    NoZone,
    ZoneWithoutTime,
}

impl Date {
    #[inline(always)]
    pub fn parse(text: &str) -> Result<Self, DateFault> {
        usual::read(text.as_bytes()).map_or_else(|| Self::by_grammar(text), Ok)
    }

    pub fn by_grammar(text: &str) -> Result<Self, DateFault> {
        let mut reader = Reader { text, offset: 0 };
        let year = reader.number("", 4, 1..=9999, Problem::Year)?;
        let mut month = 1;
        let mut day = 1;
        let mut precision = Precision::Year;
        if !reader.is_done() {
            month = reader.number("-", 2, 1..=12, Problem::Month)?;
            precision = Precision::Month;
        }
        if !reader.is_done() {
            day = reader.number("-", 2, 1..=31, Problem::Day)?;
            precision = Precision::Day;
        }
        let no_such_day = DateFault { problem: Problem::Day, span: Span::at(8, 2) };
        let midnight = calendar::midnight(year, month, day).ok_or(no_such_day)?;
        if reader.is_done() {
            return Ok(Self { timestamp: midnight, precision });
        }
        let (time, precision) = reader.time()?;
        Ok(Self { timestamp: midnight + time - reader.zone()?, precision })
    }

    /// Whether this date is later than `other`. A moment within a day does not count as later than
    /// that day.
    pub fn is_after(self, other: Self) -> bool {
        self.timestamp
            > if self.precision == other.precision { other.timestamp } else { other.latest() }
    }

    /// The last moment that this date may stand for, in any time zone.
    pub fn latest(self) -> i64 {
        self.timestamp
            + match self.precision {
                Precision::Year => 367 * DAY,
                Precision::Month => 32 * DAY,
                Precision::Day => DAY + DAY / 2,
                Precision::Minute | Precision::Second => 0,
            }
    }
}

struct Reader<'a> {
    text: &'a str,
    offset: usize,
}

impl Reader<'_> {
    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.offset..]
    }

    fn is_done(&self) -> bool {
        self.offset == self.text.len()
    }

    fn skip(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected.as_bytes());
        self.offset += if found { expected.len() } else { 0 };
        found
    }

    fn digits(&self) -> usize {
        self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count()
    }

    /// A fault at the digits that come next, or else at the next character, or else at the whole
    /// text.
    #[cold]
    fn fault(&self, problem: Problem) -> DateFault {
        let span = match (self.digits(), self.text[self.offset..].chars().next()) {
            (0, Some(next)) if self.offset > 0 => Span::at(self.offset, next.len_utf8()),
            (0, _) => Span::at(0, self.text.len()),
            (digits, _) => Span::at(self.offset, digits),
        };
        DateFault { problem, span }
    }

    fn fault_in_rest(&self, problem: Problem) -> DateFault {
        DateFault { problem, span: Span::new(self.offset, self.text.len()) }
    }

    // Inlined, each call compares a known separator and reads a known number of digits.
    #[inline(always)]
    fn number(
        &mut self,
        separator: &str,
        width: usize,
        range: std::ops::RangeInclusive<u32>,
        problem: Problem,
    ) -> Result<u32, DateFault> {
        if !self.skip(separator) || self.digits() != width {
            return Err(self.fault(problem));
        }
        let digits = self.rest()[..width].iter();
        let number = digits.fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
        if !range.contains(&number) {
            return Err(self.fault(problem));
        }
        self.offset += width;
        Ok(number)
    }

    fn time(&mut self) -> Result<(i64, Precision), DateFault> {
        if matches!(self.rest(), [b'Z' | b'+' | b'-', ..]) {
            return Err(self.fault_in_rest(Problem::ZoneWithoutTime));
        }
        if !self.skip("T") {
            return Err(self.fault(Problem::Separator));
        }
        let hour = self.number("", 2, 0..=23, Problem::Hour)?;
        let minutes = hour * 60 + self.number(":", 2, 0..=59, Problem::Minute)?;
        if !self.rest().starts_with(b":") {
            return Ok((i64::from(minutes * 60), Precision::Minute));
        }
        let seconds = minutes * 60 + self.number(":", 2, 0..=59, Problem::Second)?;
        if matches!(self.rest(), [b'.' | b',', ..]) {
            let fault = self.fault(Problem::Fraction);
            if !self.skip(".") || self.digits() == 0 {
                return Err(fault);
            }
            self.offset += self.digits();
        }
        Ok((seconds.into(), Precision::Second))
    }

    /// The zone's offset from UTC, in seconds.
    fn zone(&mut self) -> Result<i64, DateFault> {
        let fault = self.fault_in_rest(Problem::Zone);
        let (sign, separator) = match self.rest() {
            b"" => {
                let time = Span::new("YYYY-MM-DDT".len(), self.offset);
                return Err(DateFault { problem: Problem::NoZone, span: time });
            }
            b"Z" => return Ok(0),
            [b'-', ..] => (-1, "-"),
            _ => (1, "+"),
        };
        let hours = self.number(separator, 2, 0..=14, Problem::Zone).or(Err(fault))?;
        let minutes = hours * 60 + self.number(":", 2, 0..=59, Problem::Zone).or(Err(fault))?;
        if minutes > 14 * 60 || !self.is_done() {
            return Err(fault);
        }
        Ok(sign * i64::from(minutes * 60))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_lasts_until_it_ends_furthest_west() {
        let date = |text| Date::parse(text).unwrap();
        assert_eq!(date("2024-05-06").latest(), date("2024-05-07T00:00:00-12:00").timestamp);
    }

    #[test]
    fn reads_the_six_forms() {
        let cases = [
            ("2024", 1_704_067_200, Precision::Year),
            ("2024-02", 1_706_745_600, Precision::Month),
            ("2024-02-29", 1_709_164_800, Precision::Day),
            ("1970-01-01T01:00+01:00", 0, Precision::Minute),
            ("1970-01-01T00:00:09Z", 9, Precision::Second),
            ("1970-01-01T00:00:00.123456789012-14:00", 50_400, Precision::Second),
        ];
        for (text, timestamp, precision) in cases {
            assert_eq!(Date::parse(text), Ok(Date { timestamp, precision }), "{text}");
        }
    }

    #[test]
    fn points_at_the_part_that_is_wrong() {
        let cases = [
            ("0000-01-01", Problem::Year, "0000"),
            ("2024-13-01", Problem::Month, "13"),
            ("2023-02-29", Problem::Day, "29"),
            ("2024-05-06 07:08:09Z", Problem::Separator, " "),
            ("2024-05-06T24:00:00Z", Problem::Hour, "24"),
            ("2016-12-31T23:59:60Z", Problem::Second, "60"),
            ("2024-05-06T07:08:09.Z", Problem::Fraction, "."),
            ("2024-05-06T07:08:09+14:01", Problem::Zone, "+14:01"),
            ("2024-05-06T07:08:09", Problem::NoZone, "07:08:09"),
            ("2024-05-06Z", Problem::ZoneWithoutTime, "Z"),
        ];
        for (text, problem, part) in cases {
            let fault = Date::parse(text).unwrap_err();
            assert_eq!((fault.problem, fault.span.of(text)), (problem, part), "{text}");
        }
    }
}
