//! What the other columns of a redirect plugin's export say about a row.

use super::sample::Sample;
use crate::pages::Row;

/// The columns that may hold a mark, by their headings in lower case.
#[derive(Clone, Default)]
pub struct Marks(Vec<(usize, String)>);

pub enum Mark {
    Disabled,
    /// The old URL is a regular expression, or matches only a part of a URL.
    Pattern,
    /// The page is gone for good, with this status.
    Retired(String),
}

impl Marks {
    pub fn of(table: &Sample) -> Self {
        Self(
            table
                .headings
                .iter()
                .map(|heading| heading.to_lowercase().replace('_', " "))
                .enumerate()
                .collect(),
        )
    }

    /// The row's mark. `Disabled` and `Pattern` take precedence over `Retired`.
    pub fn find<'a>(&self, cell: impl Fn(usize) -> &'a str) -> Option<Mark> {
        let marks =
            self.0.iter().filter_map(|(column, heading)| mark(heading, &normalized(cell(*column))));
        marks.min_by_key(|mark| matches!(mark, Mark::Retired(_)))
    }
}

/// The cell in lower case. A number that a spreadsheet saved as `410.0` becomes `410`.
fn normalized(cell: &str) -> String {
    cell.parse::<f64>().map_or_else(|_| cell.to_lowercase(), |number| (number as u16).to_string())
}

fn mark(heading: &str, value: &str) -> Option<Mark> {
    match (heading, value) {
        ("status", "disabled" | "inactive" | "trashed")
        | ("enabled" | "active", "0" | "false" | "no") => Some(Mark::Disabled),
        ("regex", "1" | "true" | "yes")
        | ("format", "regex")
        | ("matching", "regex" | "contains" | "start" | "end") => Some(Mark::Pattern),
        ("code" | "type" | "status" | "status code" | "http code", _)
            if Row::is_retirement(value) =>
        {
            Some(Mark::Retired(value.into()))
        }
        _ => None,
    }
}
