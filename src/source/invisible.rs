//! Characters that cannot be seen, and that come along when text is pasted from a web page.

use super::is_unprintable;

/// Names an invisible character other than a plain space, as in "a no-break space (U+00A0)".
pub fn name_invisible(character: char) -> Option<String> {
    let name = match character {
        '\t' => "a tab",
        '\n' | '\r' => "a line break",
        '\u{a0}' | '\u{2007}' | '\u{202f}' => "a no-break space",
        '\u{ad}' => "a soft hyphen",
        '\u{200b}' | '\u{2060}' => "a zero-width space",
        '\u{feff}' => "a byte order mark",
        '\u{3000}' => "an ideographic space",
        ' ' => return None,
        _ if character.is_control() => "a control character",
        _ if character.is_whitespace() => "a typographic space",
        _ if is_unprintable(character) => "an invisible character",
        _ => return None,
    };
    Some(format!("{name} (U+{:04X})", u32::from(character)))
}

/// For a text that only looks blank, returns the name of its first character that is not XML
/// whitespace, and the text with plain spaces.
pub fn as_plain_blank(text: &str) -> Option<(String, String)> {
    let text = text.replace("&#160;", "\u{a0}");
    let is_odd = |character: char| !super::is_space(character);
    if text.chars().any(|character| is_odd(character) && name_invisible(character).is_none()) {
        return None;
    }
    let plain = text
        .chars()
        .filter(|character| character.is_whitespace())
        .map(|character| if is_odd(character) { ' ' } else { character });
    Some((name_invisible(text.chars().find(|&character| is_odd(character))?)?, plain.collect()))
}
