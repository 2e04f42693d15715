//! What an HTML page tells a crawler.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::directives::{Crawler, Refresh};
use crate::source::Source;

/// A byte order mark names a page's encoding. We do not guess any other, so a value that is not
/// UTF-8 is left out.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub is_noindex: bool,
    pub base: Option<String>,
    pub canonicals: Vec<String>,
    /// Each language code with its URL.
    pub alternates: Vec<(String, String)>,
    /// The first valid one.
    pub refresh: Option<Refresh>,
}

/// The head ends at any other element.
const HEAD_ELEMENTS: [&str; 11] = [
    "html", "head", "title", "meta", "link", "base", "script", "style", "noscript", "noframes",
    "template",
];
const TEXT_ELEMENTS: [&str; 5] = ["title", "script", "style", "noscript", "noframes"];

impl Page {
    pub fn read(html: &[u8], crawler: &Crawler) -> Self {
        let (mut page, text) = (Self::default(), Source::decode(html).text);
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let (mut in_head, mut in_text, mut templates) = (true, false, 0_usize);
        let is_among =
            |names: &[&str], name: &[u8]| names.iter().any(|known| known.as_bytes() == name);
        for token in Tokenizer::new_with_emitter(telling_part(text.as_bytes()), emitter).flatten() {
            match token {
                Token::StartTag(tag) if tag.name == b"template" => templates += 1,
                Token::EndTag(tag) if tag.name == b"template" => {
                    templates = templates.saturating_sub(1)
                }
                _ if templates > 0 => {}
                Token::StartTag(tag) => {
                    in_head &= is_among(&HEAD_ELEMENTS, &tag.name);
                    in_text = is_among(&TEXT_ELEMENTS, &tag.name);
                    page.note(&tag, in_head, crawler);
                }
                Token::EndTag(_) => in_text = false,
                Token::String(text) => in_head &= in_text || text.trim_ascii().is_empty(),
                _ => {}
            }
        }
        page
    }

    fn note(&mut self, tag: &StartTag<()>, in_head: bool, crawler: &Crawler) {
        let attribute = |name: &str| match str::from_utf8(tag.attributes.get(name.as_bytes())?) {
            Ok(value) if !value.contains(char::REPLACEMENT_CHARACTER) => Some(value.trim()),
            _ => None,
        };
        let has_word = |name: &str, known: &str| {
            attribute(name).is_some_and(|value| {
                value.split_whitespace().any(|w| w.eq_ignore_ascii_case(known))
            })
        };
        let href = || attribute("href").filter(|href| !href.is_empty()).map(str::to_owned);
        let is_qualified = || {
            ["hreflang", "lang", "media", "type"]
                .iter()
                .any(|name| tag.attributes.contains_key(name.as_bytes()))
        };
        match tag.name.as_slice() {
            b"base" if self.base.is_none() => self.base = href(),
            b"link" if in_head && has_word("rel", "canonical") && !is_qualified() => {
                self.canonicals.extend(href())
            }
            b"link" if in_head && has_word("rel", "alternate") => {
                self.alternates.extend(attribute("hreflang").map(str::to_owned).zip(href()))
            }
            b"meta" if has_word("http-equiv", "refresh") && self.refresh.is_none() => {
                self.refresh = attribute("content").and_then(Refresh::parse)
            }
            b"meta" if attribute("name").is_some_and(|name| crawler.answers_to(name)) => {
                self.is_noindex |=
                    attribute("content").is_some_and(|rules| crawler.is_kept_out_by(rules))
            }
            _ => {}
        }
    }
}

/// The page through its last `meta`, `link` or `base` tag, which on most is early.
fn telling_part(html: &[u8]) -> &[u8] {
    const LONGEST_TAG: usize = 4096;
    let tells = |&start: &usize| {
        html.get(start + 1..start + 5).is_some_and(|name| {
            [b"meta", b"link", b"base"].iter().any(|tag| name.eq_ignore_ascii_case(*tag))
        })
    };
    &html[..memchr::memrchr_iter(b'<', html)
        .find(tells)
        .map_or(0, |last| html.len().min(last + LONGEST_TAG))]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(html: &str) -> Page {
        Page::read(html.as_bytes(), &Crawler { engines: &[], now: 0 })
    }

    #[test]
    fn reads_tags_as_a_browser_does() {
        let page = read(
            "\u{feff}<title>a</title><link href=/a?b&amp;c rel=canonical><body><p>text<META \
             NAME=Robots CONTENT='follow, NoIndex'><meta http-equiv=refresh content=soon><meta \
             http-equiv=refresh content=\"0; URL='/new/'\"><meta http-equiv=refresh content=9>",
        );
        assert!(page.is_noindex);
        assert_eq!(
            (page.canonicals, page.refresh.unwrap().target.unwrap()),
            (vec!["/a?b&c".into()], "/new/".into())
        );
    }

    #[test]
    fn a_byte_order_mark_names_the_encoding() {
        let units = || "\u{feff}<link rel=canonical href=/é>".encode_utf16();
        let little: Vec<_> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = units().flat_map(u16::to_be_bytes).collect();
        let canonicals =
            |html: &[u8]| Page::read(html, &Crawler { engines: &[], now: 0 }).canonicals;
        assert_eq!([canonicals(&little), canonicals(&big)], [["/é"], ["/é"]]);
        assert_eq!(canonicals(b"<link rel=canonical href=/\xe9>"), [""; 0]);
    }

    #[test]
    fn passes_over_what_a_crawler_does_not_act_on() {
        let noindex = "<meta name=robots content=noindex>";
        for html in [
            format!("<!-- {noindex} --><script>'{noindex}'</script><template>{noindex}</template>"),
            "<meta name=bingbot content=noindex>".into(),
            "<noscript><meta http-equiv=refresh content='0;url=/plain'></noscript>".into(),
            "<link rel=canonical media=print href=/a>".into(),
            "<head><img src=a><link rel=canonical href=/a>".into(),
            "<head>text<link rel=canonical href=/a>".into(),
        ] {
            assert_eq!(read(&html), Page::default(), "{html}");
        }
    }
}
