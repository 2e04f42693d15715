//! Parsers for the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// For an enum of the library, which must not carry clap's traits.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |chosen| {
        all.iter().copied().find(|&value| name(value) == chosen).ok_or("unknown value")
    })
}
