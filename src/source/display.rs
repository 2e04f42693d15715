//! Making text from a sitemap safe and short enough to show.

use std::borrow::Cow;

const QUOTED_CHARACTERS: usize = 100;
/// No real URL is this long, and a hostile one must not be copied into a report whole.
pub const LONGEST_URL: usize = 4096;

/// Whether a terminal would act on this character, or hide it, rather than show it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}'
                | '\u{200b}'
                | '\u{200e}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2066}'..='\u{2069}'
                | '\u{feff}'
                | '\u{fffe}'..='\u{ffff}'
        )
}

/// The text with each unprintable character spelled as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'));
    if is_plain || !text.contains(is_unprintable) {
        return text.into();
    }
    let mut shown = String::new();
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown.into()
}

/// Printable text that is safe at the start of a line. GitHub Actions treats a line that starts
/// with `::`, after any spaces, as a command.
pub fn safe_at_line_start(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with("::") {
        printable(text).replacen(':', "\\u{3a}", 1).into()
    } else {
        printable(text)
    }
}

pub fn clip(text: &str, characters: usize) -> Cow<'_, str> {
    if text.len() <= characters {
        return text.into();
    }
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// A value as messages show it: clipped, printable and in backticks.
pub fn quote(text: &str) -> String {
    let text = clip(text, QUOTED_CHARACTERS);
    if !text.contains('`') {
        return ["`", &printable(&text), "`"].concat();
    }
    // As in Markdown, a longer fence can hold backticks.
    let fence = "`".repeat(1 + text.split(|c| c != '`').map(str::len).max().unwrap_or_default());
    format!("{fence} {} {fence}", printable(&text))
}

pub fn thousands(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// "1 file" or "2,000 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}
