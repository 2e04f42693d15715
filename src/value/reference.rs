//! What an `&` begins in XML text.

/// Longer than any HTML entity. The bound keeps a scan over many ampersands linear.
const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    /// One of XML's five entities, or the number of a character that XML allows.
    Character(char),
    IllegalCharacter,
    UnknownEntity,
    /// No reference at all.
    Bare,
}

/// Reads the reference that `text` starts with, and gives its length.
pub fn read(text: &str) -> (Reference, usize) {
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"#_-.".contains(byte);
    let length = text.bytes().skip(1).take(LONGEST_NAME).take_while(is_name).count();
    let name = &text[1..=length];
    let numbered = |digits, radix| {
        let number = u32::from_str_radix(digits, radix).ok()?;
        let character = char::from_u32(number).filter(|&character| is_legal(character));
        Some(character.map_or(Reference::IllegalCharacter, Reference::Character))
    };
    let reference = match name {
        _ if !text[1 + length..].starts_with(';') => None,
        "amp" => Some(Reference::Character('&')),
        "lt" => Some(Reference::Character('<')),
        "gt" => Some(Reference::Character('>')),
        "quot" => Some(Reference::Character('"')),
        "apos" => Some(Reference::Character('\'')),
        _ if name.starts_with("#x") => numbered(&name[2..], 16),
        _ if name.starts_with('#') => numbered(&name[1..], 10),
        _ => name.starts_with(char::is_alphabetic).then_some(Reference::UnknownEntity),
    };
    reference.map_or((Reference::Bare, 1), |reference| (reference, length + 2))
}

/// Each `&` in the text, with its offset and the length of what it begins.
pub fn all(text: &str) -> impl Iterator<Item = (usize, Reference, usize)> {
    memchr::memchr_iter(b'&', text.as_bytes()).map(|offset| {
        let (reference, length) = read(&text[offset..]);
        (offset, reference, length)
    })
}

/// The text with each reference to a character replaced by that character.
pub fn decode(text: &str) -> String {
    let mut decoded = String::new();
    let mut copied = 0;
    for (offset, reference, length) in all(text) {
        if let Reference::Character(character) = reference {
            decoded.push_str(&text[copied..offset]);
            decoded.push(character);
            copied = offset + length;
        }
    }
    decoded + &text[copied..]
}

/// The text with each reference of one kind replaced, where `replace` has a replacement.
pub fn rewrite(text: &str, kind: Reference, replace: impl Fn(&str) -> Option<String>) -> String {
    let mut rewritten = String::new();
    let mut copied = 0;
    for (offset, _, length) in all(text).filter(|&(_, reference, _)| reference == kind) {
        if let Some(replacement) = replace(&text[offset..offset + length]) {
            rewritten.extend([&text[copied..offset], &replacement]);
            copied = offset + length;
        }
    }
    rewritten + &text[copied..]
}

/// Whether XML 1.0 allows this character in a document.
pub fn is_legal(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

/// An HTML entity such as `&eacute;`, written as XML can read it.
pub fn html_as_numbers(entity: &str) -> Option<String> {
    let text = std::str::from_utf8(htmlize::ENTITIES.get(entity.as_bytes())?).ok()?;
    Some(text.chars().map(|character| format!("&#{};", u32::from(character))).collect())
}
