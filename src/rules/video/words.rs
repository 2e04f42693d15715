use crate::rules::prelude::*;

/// The words of a list value, each with its range in that value.
pub fn words<'a>(node: Node<'a>) -> impl Iterator<Item = (&'a str, Span)> {
    let pieces = node.value().unwrap_or_default().split(crate::source::is_space);
    let ranged = pieces.scan(0, |start, word| {
        let span = Span::at(*start, word.len());
        *start = span.end() + 1;
        Some((word, span))
    });
    ranged.filter(|(word, _)| !word.is_empty())
}

pub const FLAGS: &[Kind] = &[Kind::FamilyFriendly, Kind::RequiresSubscription, Kind::Live];
/// The spellings that the schema takes beside `yes` and `no`.
pub const CAPITALIZED_FLAGS: [&str; 4] = ["Yes", "YES", "No", "NO"];
