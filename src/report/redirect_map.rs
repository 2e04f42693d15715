//! A map of redirects to edit, which `diff` reads back.

use std::io::{self, Write};

use super::csv::write_row;
use crate::release::{OldUrl, Outcome};

pub fn write(old_urls: &[OldUrl], out: &mut dyn Write) -> io::Result<()> {
    write_row(["old", "new"], out)?;
    // A URL that is still listed needs its page fixed, not a redirect, unless the map expects one.
    let needs_redirect =
        |old: &&OldUrl| !old.outcome.needs_no_fix() && (!old.is_listed || old.expected.is_some());
    old_urls
        .iter()
        .filter(needs_redirect)
        .try_for_each(|old| write_row([old.url, target(old).unwrap_or_default()], out))
}

fn target<'a>(old: &OldUrl<'a>) -> Option<&'a str> {
    let reaches_a_page = matches!(old.outcome, Outcome::Temporary | Outcome::Chain);
    let end = old.seen.as_ref().and_then(|seen| seen.target()).filter(|_| reaches_a_page);
    old.expected.or(old.suggestion).or(end.map(|end| end.as_str()))
}
