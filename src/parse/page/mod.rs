//! What an HTML page tells a crawler, read in one pass.

mod content;
mod dates;
mod tags;

use super::directives::{Crawler, Refresh};
use crate::pages::Fingerprint;
use crate::source::Source;
use content::ContentReader;
use dates::DateReader;
use tags::{Listener, Tag};

/// A byte order mark names a page's encoding. We do not guess any other, so a value that is not
/// UTF-8 is left out.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub is_noindex: bool,
    pub is_nofollow: bool,
    pub base: Option<String>,
    pub canonicals: Vec<String>,
    /// Each language code with its URL.
    pub alternates: Vec<(String, String)>,
    /// The first valid one.
    pub refresh: Option<Refresh>,
    pub dates: DateReader,
    pub content: Option<Fingerprint>,
    /// The links that may be followed, as they are written, each ended by a NUL. HTML lets no
    /// value hold one, and a page's hundred links then cost one allocation.
    links: String,
}

/// The head ends at any other element.
const HEAD_ELEMENTS: [&[u8]; 10] = [
    b"html",
    b"head",
    b"title",
    b"meta",
    b"link",
    b"base",
    b"script",
    b"style",
    b"noscript",
    b"noframes",
];

/// What takes time to gather, and so is left out unless it is wanted.
#[derive(Clone, Copy)]
pub struct Parts {
    pub links: bool,
    pub content: bool,
}

struct PageReader<'a> {
    wants_links: bool,
    page: Page,
    crawler: &'a Crawler<'a>,
    is_in_head: bool,
}

impl Page {
    pub fn read(html: &[u8], crawler: &Crawler, parts: Parts) -> Self {
        let reader = PageReader {
            wants_links: parts.links,
            page: Self::default(),
            crawler,
            is_in_head: true,
        };
        if !parts.content {
            return Self::read_beside(html, reader, &mut ());
        }
        let mut content = ContentReader::default();
        let page = Self::read_beside(html, reader, &mut content);
        Self { content: content.finish(), ..page }
    }

    fn read_beside(html: &[u8], mut reader: PageReader, other: &mut impl Listener) -> Self {
        let mut dates = DateReader::default();
        let mut listeners = (&mut reader, &mut (&mut dates, other));
        tags::read(&Source::decode(html).text, &mut listeners);
        Self { dates, ..reader.page }
    }

    pub fn links(&self) -> impl Iterator<Item = &str> {
        self.links.split_terminator('\0')
    }
}

impl Listener for PageReader<'_> {
    fn start_tag(&mut self, tag: &Tag) {
        self.is_in_head = self.is_in_head && HEAD_ELEMENTS.contains(&&tag.name[..]);
        match &tag.name[..] {
            b"a" | b"area" if self.wants_links => self.anchor(tag),
            b"base" if self.page.base.is_none() => self.page.base = href(tag),
            b"link" if self.is_in_head => self.link(tag),
            b"meta" => self.meta(tag),
            _ => {}
        }
    }

    fn text(&mut self, text: &[u8], raw_element: Option<&[u8]>) {
        if self.is_in_head && raw_element.is_none() && !text.trim_ascii().is_empty() {
            self.is_in_head = false;
        }
    }
}

impl PageReader<'_> {
    fn anchor(&mut self, tag: &Tag) {
        if let Some(href) = tag.attribute("href")
            && !tag.has_word("rel", "nofollow")
        {
            self.page.links.push_str(href);
            self.page.links.push('\0');
        }
    }

    fn link(&mut self, tag: &Tag) {
        if tag.has_word("rel", "canonical") {
            // Google ignores a canonical that has one of these.
            if !["hreflang", "lang", "media", "type"].iter().any(|name| tag.has(name)) {
                self.page.canonicals.extend(href(tag));
            }
        } else if tag.has_word("rel", "alternate") {
            // A feed may have a language too, and is no translation.
            let is_page = tag.attribute("type").is_none_or(|name| name.contains("html"));
            if is_page && let Some(language) = tag.attribute("hreflang") {
                self.page.alternates.extend(href(tag).map(|href| (language.to_owned(), href)));
            }
        }
    }

    fn meta(&mut self, tag: &Tag) {
        let Some(content) = tag.attribute("content") else { return };
        if tag.has_word("http-equiv", "refresh") && self.page.refresh.is_none() {
            self.page.refresh = Refresh::parse(content);
        } else if tag.attribute("name").is_some_and(|name| self.crawler.answers_to(name)) {
            let told = self.crawler.told_by(content);
            self.page.is_noindex |= told.is_noindex;
            self.page.is_nofollow |= told.is_nofollow;
        }
    }
}

fn href(tag: &Tag) -> Option<String> {
    tag.attribute("href").filter(|href| !href.is_empty()).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(html: impl AsRef<[u8]>) -> Page {
        Page::read(
            html.as_ref(),
            &Crawler { engines: &[], now: 0 },
            Parts { links: true, content: false },
        )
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
    fn links_are_those_that_a_browser_shows() {
        let page = read(
            "<A HREF=/a><a href = ' /b?c&amp;d ' href=/second><area href=\"c\"><a name=top>\
         <a rel='NoFollow ugc' href=/no><!-- <a href=/no> --><script>'<a href=/no>'</script>\
         <template><a href=/no></template><textarea><a href=/no></textarea>\
         <svg><title/></svg><a href=/last>",
        );
        assert_eq!(page.links().collect::<Vec<_>>(), ["/a", "/b?c&d", "c", "/last"]);
        assert!(read("<meta name=robots content=none>").is_nofollow && !page.is_nofollow);
    }

    #[test]
    fn a_byte_order_mark_names_the_encoding() {
        let units = || "\u{feff}<link rel=canonical href=/é>".encode_utf16();
        let little: Vec<_> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = units().flat_map(u16::to_be_bytes).collect();
        let canonicals = |html: &[u8]| read(html).canonicals;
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
            "<link rel=alternate hreflang=en type=application/rss+xml href=/feed>".into(),
            "<head><img src=a><link rel=canonical href=/a>".into(),
            "<head>text<link rel=canonical href=/a>".into(),
        ] {
            assert_eq!(read(&html), Page::default(), "{html}");
        }
    }
}
