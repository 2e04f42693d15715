//! URLs, judged as written against RFC 3986 and RFC 3987.
//!
//! `url::Url` silently repairs much that a search engine rejects, so it only reads hosts and joins.

mod address;
mod characters;
mod index_file;
mod key;
mod link;
mod normal;
mod origin;
pub mod pairing;
mod path_kind;
mod repeats;
mod section;

use std::borrow::Cow;

pub use address::Address;
pub use characters::{
    Mark, encode_for_sitemap, illegal_characters, is_bracket, path_segment, percent_encode,
};
pub use index_file::{STATIC_INDEX_FILES, is_index_file, page_of, page_stem};
pub use key::{AliasKey, KeySum, UrlKey};
pub use link::{LinkResolver, Resolved};
pub use normal::normalize;
pub use origin::{HostClass, Origin, Origins};
pub use path_kind::{PathKind, SiblingKey, classify, is_pagination_word};
pub use repeats::has_repeats;
pub use section::{section, section_span};

use crate::source::Span;

/// Formats that Google does not index as images. Any other extension may belong to a script that
/// serves an image.
pub const NOT_IMAGE_EXTENSIONS: &str = "tif tiff heic heif psd eps ai raw ico jxl pdf html htm";
/// The formats that Google indexes as videos.
pub const VIDEO_EXTENSIONS: &str =
    "3gp 3g2 asf avi divx m2v m3u m3u8 m4v mkv mov mp4 mpeg mpg ogv qvt ram rm vob webm wmv xap";

/// What scanning a URL learned, small enough to keep for every URL of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scanned {
    key: UrlKey,
    origin: u32,
    path_start: u16,
    marks: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UrlFault {
    pub problem: Problem,
    /// The part of the value that is wrong.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Relative,
    Scheme,
    Slashes,
    Host,
    Port,
    DoubledOrigin,
    Character,
}

impl Problem {
    fn at(self, span: impl Into<Span>) -> UrlFault {
        UrlFault { problem: self, span: span.into() }
    }
}

impl Scanned {
    /// Whether this kind of character follows the origin.
    pub fn has(&self, mark: Mark) -> bool {
        self.marks & mark as u16 != 0
    }

    /// The index of its origin among the chunk's `Origins`.
    pub fn origin_index(&self) -> u32 {
        self.origin
    }

    pub fn marks(&self) -> u16 {
        self.marks
    }

    pub fn key(&self) -> UrlKey {
        self.key
    }

    pub fn origin<'a>(&self, origins: &'a Origins) -> &'a Origin {
        origins.get(self.origin)
    }

    #[inline(always)]
    pub fn new(text: &str, origins: &mut Origins) -> Result<Self, UrlFault> {
        let (origin, path_start) = origins.read(text)?;
        let path_and_query = &text[path_start.into()..];
        let mut marks = characters::marks(path_and_query);
        let has = |mark: Mark| marks & mark as u16 != 0;
        if path_and_query.strip_prefix('/').is_some_and(starts_with_web_scheme) {
            return Err(Problem::DoubledOrigin.at(0..usize::from(path_start) + 1));
        }
        if (has(Mark::Illegal) || has(Mark::Percent) || has(Mark::Fragment) || has(Mark::NonAscii))
            && illegal_characters(text, path_start.into()).next().is_some()
        {
            marks |= Mark::Forbidden as u16;
        }
        if !origins.get(origin).is_ordinary() {
            marks |= Mark::OddOrigin as u16;
        }
        Ok(Self {
            key: origins.get(origin).key_of(&normal_path_and_query(path_and_query, marks)),
            origin,
            path_start,
            marks,
        })
    }
}

/// The key that a sitemap's entry with this text has.
pub fn key_as_listed(text: &str) -> UrlKey {
    Scanned::new(text, &mut Origins::default())
        .map_or_else(|_| UrlKey::of_other_text(text), |scanned| scanned.key())
}

pub fn starts_with_web_scheme(text: &str) -> bool {
    text.as_bytes().split_first_chunk::<4>().is_some_and(|(start, rest)| {
        matches!(rest, [b':', b'/', ..] | [b's' | b'S', b':', b'/', ..])
            && start.eq_ignore_ascii_case(b"http")
    })
}

fn normal_path_and_query(path_and_query: &str, marks: u16) -> Cow<'_, str> {
    let may_vary = [Mark::Percent, Mark::NonAscii, Mark::Bracket, Mark::Illegal]
        .iter()
        .any(|&mark| marks & mark as u16 != 0);
    match (path_and_query.starts_with('/'), may_vary) {
        (true, false) => path_and_query.into(),
        (true, true) => normalize(path_and_query).into(),
        (false, _) => format!("/{}", normalize(path_and_query)).into(),
    }
}

/// An absolute URL with a valid origin. The rest may hold illegal characters.
#[derive(Clone, Copy)]
pub struct Url<'a> {
    pub text: &'a str,
    pub origin: &'a Origin,
    scanned: &'a Scanned,
}

impl<'a> Url<'a> {
    pub fn new(text: &'a str, scanned: &'a Scanned, origins: &'a Origins) -> Self {
        Self { text, origin: scanned.origin(origins), scanned }
    }

    pub fn has(self, mark: Mark) -> bool {
        self.scanned.has(mark)
    }

    pub fn path_start(self) -> usize {
        self.scanned.path_start.into()
    }

    pub fn character_fault(self) -> Option<UrlFault> {
        let (offset, character) = illegal_characters(self.text, self.path_start()).next()?;
        Some(Problem::Character.at(Span::at(offset, character.len_utf8())))
    }

    /// The path, query and fragment.
    pub fn after_origin(self) -> &'a str {
        &self.text[self.path_start()..]
    }

    /// The path, query and fragment in the one spelling that comparisons use.
    pub fn normal_path_and_query(self) -> Cow<'a, str> {
        normal_path_and_query(self.after_origin(), self.scanned.marks)
    }

    pub fn path(self) -> &'a str {
        let path_and_query = self.after_origin();
        let may_end_early = self.has(Mark::Parameters) || self.has(Mark::Fragment);
        if may_end_early {
            &path_and_query[..path_and_query.find(['?', '#']).unwrap_or(path_and_query.len())]
        } else {
            path_and_query
        }
    }

    /// What follows the path's last slash.
    pub fn file_name(self) -> &'a str {
        let path = self.path();
        &path[memchr::memrchr(b'/', path.as_bytes()).map_or(0, |slash| slash + 1)..]
    }

    pub fn extension(self) -> Option<&'a str> {
        if !self.has(Mark::Dot) {
            return None;
        }
        self.file_name().rsplit_once('.').map(|(_, extension)| extension)
    }

    /// Whether the extension is among `extensions`, which are separated by spaces.
    pub fn has_extension(self, extensions: &str) -> bool {
        let is_listed = |own: &str| extensions.split(' ').any(|e| e.eq_ignore_ascii_case(own));
        self.extension().is_some_and(is_listed)
    }

    /// The range of the query, without its `?`.
    pub fn query(self) -> Option<Span> {
        let path_end = self.path_start() + self.path().len();
        let rest = self.text[path_end..].strip_prefix('?')?;
        Some(Span::at(path_end + 1, rest.find('#').unwrap_or(rest.len())))
    }

    /// The name and range of each `name=value` in the query.
    pub fn parameters(self) -> impl Iterator<Item = (&'a str, Span)> {
        self.query().into_iter().flat_map(move |query| {
            query.of(self.text).split('&').scan(query.start(), |start, parameter| {
                let span = Span::at(*start, parameter.len());
                *start = span.end() + 1;
                Some((parameter.split('=').next()?, span))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_a_browser_would_repair() {
        let cases = [
            ("/a", Problem::Relative, "/a"),
            ("localhost:3000/a", Problem::Relative, "localhost:3000/a"),
            ("htp://a.com/", Problem::Scheme, "htp"),
            ("https:/a.com/", Problem::Slashes, ":/"),
            ("https:///a.com/", Problem::Slashes, ":///"),
            ("https://a..com/", Problem::Host, "a..com"),
            ("https://{{host}}/", Problem::Host, "{{host}}"),
            ("https://a.com:65536/", Problem::Port, "65536"),
            ("https://https://a.com/", Problem::DoubledOrigin, "https://"),
            ("https://a.comhttps://a.com/", Problem::DoubledOrigin, "https://a.com"),
            ("https://a.com/http://a.com/", Problem::DoubledOrigin, "https://a.com/"),
            ("https://a.com\\b", Problem::Character, "\\"),
            ("https://a.com/%zz", Problem::Character, "%"),
            ("https://a.com/#a#b", Problem::Character, "#"),
            ("https://a.com/\u{e000}", Problem::Character, "\u{e000}"),
        ];
        for (text, problem, part) in cases {
            let mut origins = Origins::default();
            let fault = match Scanned::new(text, &mut origins) {
                Ok(scanned) => Url::new(text, &scanned, &origins).character_fault().unwrap(),
                Err(fault) => fault,
            };
            assert_eq!((fault.problem, fault.span.of(text)), (problem, part), "{text}");
        }
    }

    #[test]
    fn two_spellings_of_one_url_share_a_key() {
        let key_of = |text| Scanned::new(text, &mut Origins::default()).map(|scanned| scanned.key);
        let same = [
            ("https://a.com", "HTTPS://A.com:443/"),
            ("https://bücher.de/ü", "https://xn--bcher-kva.de/%c3%bc"),
            ("https://a.com/%7Ea?\u{e000}", "https://a.com/~a?%EE%80%80"),
        ];
        for (one, other) in same {
            assert_eq!(key_of(one).unwrap(), key_of(other).unwrap(), "{one}");
        }
        assert_ne!(key_of("https://a.com/a%2Fb"), key_of("https://a.com/a/b"));
        assert_ne!(key_of("https://a.com/A"), key_of("https://a.com/a"));
    }
}
