//! What a run holds, in a few words. Rules look here to learn whether they need to look closer.

use super::record::Value;
use super::{Kind, Occurs};
use crate::value::FREQUENCIES;
use crate::value::date::{DAY, Precision};
use crate::value::url::Mark;

/// Something out of the ordinary. It need not be a fault.
#[derive(Clone, Copy)]
pub enum Sign {
    /// An element's attributes or children are missing, repeated or out of the schema's order.
    OddChildren,
    Empty,
    Padded,
    /// A URL is not absolute and sound in its origin, or is very short or long.
    OddUrl,
    /// A date is malformed, is before 1971, or ends at its year, month or minute.
    OddDate,
    /// A number is malformed, or is not from 0 to 1.
    OddNumber,
    /// A `changefreq`, `rel` or `hreflang` is not one of the usual words.
    OddWord,
}

pub struct Outline {
    kinds: [bool; Kind::COUNT],
    signs: u8,
    marks: u16,
    /// The latest date, in seconds since 1970.
    pub latest: i64,
}

impl Default for Outline {
    fn default() -> Self {
        Self { kinds: [false; Kind::COUNT], signs: 0, marks: 0, latest: 0 }
    }
}

impl Outline {
    pub fn holds(&self, kind: Kind) -> bool {
        self.kinds[kind as usize]
    }

    pub fn has(&self, sign: Sign) -> bool {
        self.signs & (1 << sign as u8) != 0
    }

    /// Whether some URL has this mark.
    pub fn has_mark(&self, mark: Mark) -> bool {
        self.marks & mark as u16 != 0
    }

    #[inline(always)]
    pub(super) fn note_kind(&mut self, kind: Kind) {
        self.kinds[kind as usize] = true;
    }

    #[inline(always)]
    pub(super) fn note(&mut self, sign: Sign, is_there: bool) {
        self.signs |= u8::from(is_there) << sign as u8;
    }

    #[inline(always)]
    pub(super) fn note_value(&mut self, kind: Kind, text: &str, value: Option<&Value>) {
        match value {
            Some(Value::Url(Ok(scanned))) => {
                self.marks |= scanned.marks();
                self.note(Sign::OddUrl, !(12..2048).contains(&text.len()));
            }
            Some(Value::Url(Err(_))) => self.note(Sign::OddUrl, true),
            Some(Value::Date(Ok(date))) => {
                self.latest = self.latest.max(date.timestamp);
                let is_usual = matches!(date.precision, Precision::Day | Precision::Second);
                self.note(Sign::OddDate, !is_usual || date.timestamp < 365 * DAY);
            }
            Some(Value::Date(Err(_))) => self.note(Sign::OddDate, true),
            Some(Value::Decimal(number)) => self.note(Sign::OddNumber, !number.is_within(0, 1)),
            Some(Value::Hreflang(code, _)) => self.note(Sign::OddWord, !code.is_valid()),
            None => match kind {
                Kind::Priority => self.note(Sign::OddNumber, true),
                Kind::ChangeFreq => self.note(Sign::OddWord, !FREQUENCIES.contains(&text)),
                Kind::Rel => self.note(Sign::OddWord, text != "alternate"),
                _ => {}
            },
        }
    }
}

/// Whether attributes and children are as the schema asks, and in its order.
#[inline(always)]
pub(super) fn are_orderly(parent: Kind, children: impl Iterator<Item = Kind>) -> bool {
    let shape = parent.shape();
    let (mut slots, mut last) = (shape.attributes.iter().chain(shape.children), None);
    let may_be_left_out = |&(_, occurs): &(Kind, Occurs)| occurs != Occurs::Once;
    for child in children {
        while last != Some(&(child, Occurs::Many)) {
            last = slots.next();
            match last {
                Some(slot) if slot.0 == child => break,
                Some(slot) if may_be_left_out(slot) => {}
                _ => return false,
            }
        }
    }
    slots.all(may_be_left_out)
}
