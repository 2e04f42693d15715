//! Escapes CSV cells. A spreadsheet runs a cell that starts like a formula, and a CI system may run
//! a log line that starts with colons.

use std::borrow::Cow;

use super::printable;

fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', ':'])
}

/// The text as a CSV cell that stays text.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{}", printable(text)).into() } else { printable(text) }
}

pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

/// Empty for a value that is not known.
pub fn of(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
