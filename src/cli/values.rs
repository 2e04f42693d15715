//! Parsers for the values of flags.

use crate::value::date::Date;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// A parser for an enum of the library, which must not implement clap's traits.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |chosen| {
        all.iter().copied().find(|&value| name(value) == chosen).ok_or("unknown value")
    })
}

/// How many URLs a gate lets through.
#[derive(Clone, Copy)]
pub enum Allowance {
    Urls(usize),
    Percent(f64),
}

impl Allowance {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let allowance = match text.strip_suffix('%') {
            Some(percent) => percent
                .parse()
                .ok()
                .filter(|percent| (0.0..=100.0).contains(percent))
                .map(Self::Percent),
            None => text.parse().ok().map(Self::Urls),
        };
        allowance.ok_or("expected a number of URLs such as 100, or a share such as 5%")
    }

    /// Returns the allowed number if `urls` exceeds it. A percentage is taken of `total`.
    pub fn exceeded_by(self, urls: usize, total: usize) -> Option<usize> {
        let allowed = match self {
            Self::Urls(allowed) => allowed,
            Self::Percent(percent) => (percent * total as f64 / 100.0) as usize,
        };
        (urls > allowed).then_some(allowed)
    }
}

pub fn timestamp(text: &str) -> Result<i64, &'static str> {
    Date::parse(text)
        .map(|date| date.timestamp)
        .or(Err("expected a date such as 2026-01-31, or a time such as 2026-01-31T12:00:00Z"))
}
