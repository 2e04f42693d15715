//! What an HTML page tells a crawler, read in one pass.

mod content;
mod dates;
mod encoding;
mod first_method;
mod role;
mod tags;

pub use content::Selectors;
use encoding_rs::{Encoding, UTF_8};

use super::directives::{Crawler, Refresh};
use crate::pages::Fingerprints;
use crate::pages::Role;
use crate::source::Source;
use content::ContentReader;
use dates::DateReader;
use tags::{Listener, Tag};

/// A value that is not valid in the page's encoding is left out.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct ParsedPage {
    pub is_noindex: bool,
    pub is_nofollow: bool,
    pub base: Option<String>,
    /// The text of its first `title`, as it is written.
    pub title: String,
    pub description: Option<String>,
    pub canonicals: Vec<String>,
    /// Each language code with its URL.
    pub alternates: Vec<(String, String)>,
    /// The first valid refresh tag.
    pub refresh: Option<Refresh>,
    pub dates: DateReader,
    pub content: Fingerprints,
    role_of_body: Option<Role>,
    /// The first encoding that a `meta` tag declares.
    encoding: Option<&'static Encoding>,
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

/// The parts that are slow to gather, and so are read only when needed.
#[derive(Clone, Default)]
pub struct PageNeeds {
    pub links: bool,
    pub content: Option<ContentSettings>,
}

/// How a page's fingerprint is taken.
#[derive(Clone, Default)]
pub struct ContentSettings {
    pub ignored: Selectors,
    pub needs_first_method: bool,
}

struct PageReader<'a> {
    needs_links: bool,
    page: ParsedPage,
    crawler: &'a Crawler<'a>,
    is_in_head: bool,
    /// The number of open `svg` elements. A `title` inside one is not the page's title.
    open_svgs: usize,
    has_ended_title: bool,
    /// The text of the `noscript` that is open, which the tokenizer hands over unparsed.
    noscript: Vec<u8>,
}

impl ParsedPage {
    /// The encoding comes from a byte order mark, else the `Content-Type` header, else a `meta`
    /// tag, and is otherwise UTF-8. `origin` is the origin of the page's URL.
    pub fn read(
        html: &[u8],
        content_type: Option<&str>,
        origin: &str,
        crawler: &Crawler,
        parts: &PageNeeds,
    ) -> Self {
        let as_utf8 = Source::decode(html).text;
        let mut page = Self::read_text(&as_utf8, origin, crawler, parts);
        let declared = content_type.and_then(encoding::in_content_type).or(page.encoding);
        if let Some(encoding) = declared.filter(|&encoding| encoding != UTF_8) {
            let (text, encoding, _) = encoding.decode(html);
            page = Self::read_text(&text, origin, crawler, parts);
            page.links = page
                .links()
                .map(|link| encoding::with_encoded_query(link, encoding) + "\0")
                .collect();
        }
        if parts.content.as_ref().is_some_and(|content| content.needs_first_method) {
            page.content.of_first_method = first_method::fingerprint(&as_utf8);
        }
        page
    }

    fn read_text(html: &str, origin: &str, crawler: &Crawler, parts: &PageNeeds) -> Self {
        // React leaves NUL bytes between streamed chunks, at different places in each build.
        if memchr::memchr(0, html.as_bytes()).is_some() {
            return Self::read_text(&html.replace('\0', ""), origin, crawler, parts);
        }
        let reader = PageReader::new(crawler, parts.links);
        let Some(settings) = &parts.content else {
            return Self::read_with_listener(html, reader, &mut ());
        };
        let mut content = ContentReader::new(html.len(), origin, &settings.ignored);
        let mut page = Self::read_with_listener(html, reader, &mut content);
        page.content.current = content.finish(&page.title, page.dates.scripts());
        page
    }

    fn read_with_listener(html: &str, mut reader: PageReader, other: &mut impl Listener) -> Self {
        let mut dates = DateReader::default();
        let mut listeners = (&mut reader, &mut (&mut dates, other));
        tags::read(html, &mut listeners);
        Self { dates, ..reader.page }
    }

    /// `path` is the path of the page's URL.
    pub fn role(&self, path: &str) -> Option<Role> {
        self.role_of_body.or_else(|| role::in_title(&self.title, path))
    }

    pub fn links(&self) -> impl Iterator<Item = &str> {
        let mut start = 0;
        memchr::memchr_iter(0, self.links.as_bytes())
            .map(move |end| &self.links[std::mem::replace(&mut start, end + 1)..end])
    }
}

impl Listener for PageReader<'_> {
    fn start_tag(&mut self, tag: &Tag) {
        self.is_in_head = self.is_in_head && HEAD_ELEMENTS.contains(&&tag.name[..]);
        match &tag.name[..] {
            b"a" | b"area" if self.needs_links => self.anchor(tag),
            b"base" if self.page.base.is_none() => self.page.base = href(tag),
            b"link" if self.is_in_head => self.link(tag),
            b"meta" => self.meta(tag),
            b"body" => self.page.role_of_body = role::in_body_classes(tag),
            b"svg" if !tag.is_self_closing => self.open_svgs += 1,
            _ => {}
        }
    }

    fn start_tag_in_shadow_root(&mut self, tag: &Tag) {
        if self.needs_links && matches!(&tag.name[..], b"a" | b"area") {
            self.anchor(tag);
        }
    }

    fn end_tag(&mut self, name: &[u8]) {
        match name {
            b"noscript" => self.read_noscript(),
            b"svg" => self.open_svgs = self.open_svgs.saturating_sub(1),
            b"title" => self.has_ended_title |= self.open_svgs == 0,
            _ => {}
        }
    }

    fn text(&mut self, text: &[u8], raw_element: Option<&[u8]>) {
        match raw_element {
            Some(b"noscript") if self.needs_links => self.noscript.extend_from_slice(text),
            Some(b"title") if self.open_svgs == 0 && !self.has_ended_title => {
                self.page.title += &String::from_utf8_lossy(text);
            }
            _ => {}
        }
        if self.is_in_head && raw_element.is_none() && !text.trim_ascii().is_empty() {
            self.is_in_head = false;
        }
    }
}

impl<'a> PageReader<'a> {
    fn new(crawler: &'a Crawler, needs_links: bool) -> Self {
        Self {
            needs_links,
            page: ParsedPage::default(),
            crawler,
            is_in_head: true,
            open_svgs: 0,
            has_ended_title: false,
            noscript: Vec::new(),
        }
    }

    /// Takes only the links of a `noscript`. Googlebot runs scripts, so it ignores a refresh there.
    fn read_noscript(&mut self) {
        let html = std::mem::take(&mut self.noscript);
        if !html.is_empty() {
            let mut inner = Self::new(self.crawler, true);
            tags::read(&String::from_utf8_lossy(&html), &mut inner);
            self.page.links += &inner.page.links;
        }
    }

    fn anchor(&mut self, tag: &Tag) {
        if let Some(href) = tag.attribute("href")
            && !is_unfollowed(tag)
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
        self.page.encoding = self.page.encoding.or_else(|| encoding::in_meta_tag(tag));
        let Some(content) = tag.attribute("content") else { return };
        if tag.has_word("http-equiv", "refresh") && self.page.refresh.is_none() {
            self.page.refresh = Refresh::parse(content);
        } else if tag.has_word("name", "description") {
            self.page.description = Some(content.into());
        } else if tag.attribute("name").is_some_and(|name| self.crawler.has_name(name)) {
            let directives = self.crawler.parse_directives(content);
            self.page.is_noindex |= directives.is_noindex;
            self.page.is_nofollow |= directives.is_nofollow;
        }
    }
}

/// Google accepts commas as well as spaces between the words of `rel`.
fn is_unfollowed(link: &Tag) -> bool {
    let Some(relations) = link.attribute("rel") else { return false };
    relations.split([' ', ',', '\t', '\n', '\r']).any(|word| {
        ["nofollow", "ugc", "sponsored"].iter().any(|known| word.eq_ignore_ascii_case(known))
    })
}

fn href(tag: &Tag) -> Option<String> {
    tag.attribute("href").filter(|href| !href.is_empty()).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(html: impl AsRef<[u8]>) -> ParsedPage {
        ParsedPage::read(
            html.as_ref(),
            None,
            "",
            &Crawler { engines: &[], now: 0 },
            &PageNeeds { links: true, content: None },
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
    fn links_need_no_script_but_must_not_be_marked_as_others() {
        let page = read(
            "<noscript><a href=/a>A</a></noscript><a rel=ugc href=/no><a rel='me,Sponsored' href=/no>\
             <template shadowrootmode=open><a href=/b><template><a href=/no></template><a href=/c>\
             <meta name=robots content=noindex></template><a rel=noopener href=/d>",
        );
        assert_eq!(page.links().collect::<Vec<_>>(), ["/a", "/b", "/c", "/d"]);
        assert!(!page.is_noindex);
    }

    #[test]
    fn a_page_is_decoded_as_it_declares() {
        let crawler = Crawler { engines: &[], now: 0 };
        let link = |start: &[u8], content_type| {
            let html = [start, b"<a href=/\xf7\xe0\xe9?q=\xf7#\xe0>"].concat();
            let page = ParsedPage::read(
                &html,
                content_type,
                "",
                &crawler,
                &PageNeeds { links: true, content: None },
            );
            page.links().collect::<String>()
        };
        let http_equiv = b"<meta http-equiv=Content-Type content='text/html;charset=cp1251'>";
        assert_eq!(link(b"<meta charset=windows-1251>", None), "/чай?q=%F7");
        assert_eq!(link(http_equiv, Some("text/html")), "/чай?q=%F7");
        assert_eq!(
            link(b"<meta charset=gbk>", Some("text/html; Charset=\"cp1251\"")),
            "/чай?q=%F7"
        );
        assert_eq!(link(b"\xef\xbb\xbf<meta charset=cp1251>", None), "");
        assert_eq!(link(b"<meta charset=utf-16><a href=/a>", None), "/a");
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
            assert_eq!(read(&html), ParsedPage::default(), "{html}");
        }
    }
}
