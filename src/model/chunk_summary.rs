//! A few flags that say what a chunk holds, so that a rule can skip chunks where it would find
//! nothing.

use super::record::Value;
use super::{Kind, Occurs};
use crate::value::FREQUENCIES;
use crate::value::date::{DAY, Precision};
use crate::value::url::Mark;

/// Something out of the ordinary. It need not be a fault.
#[derive(Clone, Copy)]
pub enum Anomaly {
    /// An element's attributes or children are missing, repeated or out of the schema's order.
    OddChildren,
    Empty,
    Padded,
    /// A URL is relative, has a malformed origin, or is very short or long.
    OddUrl,
    /// A date is malformed, is before 1971, or ends at its year, month or minute.
    OddDate,
    /// A number is malformed, or is not from 0 to 1.
    OddNumber,
    /// A `changefreq`, `rel` or `hreflang` is not one of the usual words.
    OddWord,
}

pub struct ChunkSummary {
    kinds: [bool; Kind::COUNT],
    anomalies: u8,
    marks: u16,
    /// The latest date, in seconds since 1970.
    pub latest: i64,
}

impl Default for ChunkSummary {
    fn default() -> Self {
        Self { kinds: [false; Kind::COUNT], anomalies: 0, marks: 0, latest: 0 }
    }
}

impl ChunkSummary {
    pub fn holds(&self, kind: Kind) -> bool {
        self.kinds[kind as usize]
    }

    pub fn has(&self, anomaly: Anomaly) -> bool {
        self.anomalies & (1 << anomaly as u8) != 0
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
    pub(super) fn note(&mut self, anomaly: Anomaly, is_present: bool) {
        self.anomalies |= u8::from(is_present) << anomaly as u8;
    }

    #[inline(always)]
    pub(super) fn note_value(&mut self, kind: Kind, text: &str, value: Option<&Value>) {
        match value {
            Some(Value::Url(Ok(scanned))) => {
                self.marks |= scanned.marks();
                self.note(Anomaly::OddUrl, !(12..2048).contains(&text.len()));
            }
            Some(Value::Url(Err(_))) => self.note(Anomaly::OddUrl, true),
            Some(Value::Date(Ok(date))) => {
                self.latest = self.latest.max(date.timestamp);
                let is_usual = matches!(date.precision, Precision::Day | Precision::Second);
                self.note(Anomaly::OddDate, !is_usual || date.timestamp < 365 * DAY);
            }
            Some(Value::Date(Err(_))) => self.note(Anomaly::OddDate, true),
            Some(Value::Decimal(number)) => self.note(Anomaly::OddNumber, !number.is_within(0, 1)),
            Some(Value::Hreflang(code, _)) => self.note(Anomaly::OddWord, !code.is_valid()),
            None => match kind {
                Kind::Priority => self.note(Anomaly::OddNumber, true),
                Kind::ChangeFreq => self.note(Anomaly::OddWord, !FREQUENCIES.contains(&text)),
                Kind::Rel => self.note(Anomaly::OddWord, text != "alternate"),
                _ => {}
            },
        }
    }
}

/// Whether the attributes and children have the counts and the order that the schema requires.
#[inline(always)]
pub(super) fn are_orderly(parent: Kind, children: impl Iterator<Item = Kind>) -> bool {
    let shape = parent.shape();
    let mut slots = shape.attributes.iter().chain(shape.children);
    let mut last = None;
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
