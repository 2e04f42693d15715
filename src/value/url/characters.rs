//! Which characters may stand raw after a URL's origin.

use percent_encoding::{AsciiSet, CONTROLS, percent_encode_byte};

use crate::source::ByteBlock;

/// A kind of character that some rule cares about. Most URLs have none, and so skip those rules.
#[derive(Clone, Copy)]
#[repr(u16)]
pub enum Mark {
    Illegal = 1,
    Percent = 2,
    /// `?`, `;` or `&`.
    Parameters = 4,
    Fragment = 8,
    NonAscii = 16,
    /// `[`, `]` or `|`.
    Bracket = 32,
    Dot = 64,
    DoubleSlash = 128,
    /// A character that no URL may hold where it stands.
    Forbidden = 256,
    /// Not on a public ASCII web host, or with credentials.
    OddOrigin = 512,
    /// `:`, `$` or `=`.
    Punctuation = 1024,
    /// A segment that starts with a dot.
    LeadingDot = 2048,
    /// A segment that starts with `undefined`.
    Undefined = 4096,
}

const MARKS: [u16; 256] = {
    let mut marks = [0; 256];
    let mut byte = 0;
    while byte < marks.len() {
        marks[byte] = match byte as u8 {
            ..=b' ' | 0x7f | b'"' | b'<' | b'>' | b'\\' | b'^' | b'`' | b'{' | b'}' => {
                Mark::Illegal as u16
            }
            b'%' => Mark::Percent as u16,
            b'?' | b';' | b'&' => Mark::Parameters as u16,
            b'#' => Mark::Fragment as u16,
            0x80.. => Mark::NonAscii as u16,
            b'[' | b']' | b'|' => Mark::Bracket as u16,
            b'.' => Mark::Dot as u16,
            b':' | b'$' | b'=' => Mark::Punctuation as u16,
            _ => 0,
        };
        byte += 1;
    }
    marks
};

pub(super) fn marks(path_and_query: &str) -> u16 {
    let path_and_query = path_and_query.as_bytes();
    let mut marks = 0;
    let last = path_and_query.len().saturating_sub(ByteBlock::LENGTH);
    let mut start = 0;
    loop {
        let block = ByteBlock::of(&path_and_query[start..]);
        let slashes = block.any_of(*b"/");
        marks |= if slashes & (slashes >> 1) == 0 { 0 } else { Mark::DoubleSlash as u16 };
        let usual = block.within(b'a', b'z') | block.within(b'/', b'9') | block.any_of(*b"-");
        let mut others = (!usual | (slashes << 1 & block.any_of(*b"u")))
            & ByteBlock::first(path_and_query.len());
        while others != 0 {
            let at = start + others.trailing_zeros() as usize;
            marks |= MARKS[usize::from(path_and_query[at])];
            marks |=
                if path_and_query[..=at].ends_with(b"/.") { Mark::LeadingDot as u16 } else { 0 };
            marks |= if path_and_query[at..].starts_with(b"undefined") {
                Mark::Undefined as u16
            } else {
                0
            };
            others &= others - 1;
        }
        if start == last {
            return marks;
        }
        // Blocks overlap, so that no pair of characters falls between two.
        start = last.min(start + ByteBlock::LENGTH - 1);
    }
}

/// Each character from `start` on that no URL may hold where it stands, with its offset.
pub fn illegal_characters(text: &str, start: usize) -> impl Iterator<Item = (usize, char)> {
    let mut in_query = false;
    let mut in_fragment = false;
    let characters = text[start..].char_indices().map(move |(offset, c)| (start + offset, c));
    characters.filter(move |&(offset, character)| match character {
        '%' => escaped_byte(&text.as_bytes()[offset..]).is_none(),
        '#' => std::mem::replace(&mut in_fragment, true),
        '?' => {
            in_query = true;
            false
        }
        ..='\x7f' => MARKS[character as usize] == Mark::Illegal as u16,
        '\u{e000}'..='\u{f8ff}' | '\u{f0000}'.. => !in_query || in_fragment,
        _ => !is_allowed_in_iri(character),
    })
}

/// Whether it is `[`, `]` or `|`, which browsers accept raw and stricter readers do not.
pub fn is_bracket(character: char) -> bool {
    character.is_ascii() && MARKS[character as usize] == Mark::Bracket as u16
}

fn is_allowed_in_iri(character: char) -> bool {
    match u32::from(character) {
        // RFC 3987 section 4.1 forbids the characters that steer text direction.
        0x200e..=0x200f | 0x202a..=0x202e => false,
        0xa0..=0xd7ff | 0xf900..=0xfdcf | 0xfdf0..=0xffef => true,
        code @ (0x10000..=0xdffff | 0xe1000..=0xeffff) => code & 0xffff <= 0xfffd,
        _ => false,
    }
}

/// The byte that a leading `%XX` stands for.
pub(super) fn escaped_byte(bytes: &[u8]) -> Option<u8> {
    let [b'%', high, low, ..] = *bytes else { return None };
    Some((char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?) as u8)
}

pub fn percent_encode(character: char) -> String {
    character.encode_utf8(&mut [0; 4]).bytes().map(percent_encode_byte).collect()
}

/// The absolute URL with every character encoded that a sitemap may not hold raw. The URL parser
/// leaves several of those as they are.
pub fn encode_for_sitemap(url: &str) -> String {
    let host_start = url.find("//").map_or(0, |slashes| slashes + 2);
    let path_start =
        url[host_start..].find(['/', '?', '#']).map_or(url.len(), |at| host_start + at);
    let mut illegal = illegal_characters(url, path_start).peekable();
    let mut encoded = url[..path_start].to_owned();
    for (offset, character) in url.char_indices().skip_while(|(offset, _)| *offset < path_start) {
        if illegal.next_if_eq(&(offset, character)).is_some() || is_bracket(character) {
            encoded.push_str(&percent_encode(character));
        } else {
            encoded.push(character);
        }
    }
    encoded
}

/// A file's name as a segment of a path.
pub fn path_segment(name: &[u8]) -> String {
    const ENCODED: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b'/')
        .add(b'<')
        .add(b'>')
        .add(b'?')
        .add(b'\\')
        .add(b'`')
        .add(b'{')
        .add(b'}');
    percent_encoding::percent_encode(name, ENCODED).to_string()
}

#[test]
fn a_sitemap_gets_only_characters_that_it_may_hold() {
    for (url, encoded) in [
        ("https://[::1]/[slug]?a[]=1|2", "https://[::1]/%5Bslug%5D?a%5B%5D=1%7C2"),
        ("https://a.com/%s/100%25/café", "https://a.com/%25s/100%25/café"),
        ("https://a.com?{a}", "https://a.com?%7Ba%7D"),
        ("https://a.com", "https://a.com"),
    ] {
        assert_eq!(encode_for_sitemap(url), encoded);
    }
}
