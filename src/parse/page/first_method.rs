//! Version 1 of the page fingerprint. It must not change, so that pages can still be compared with
//! lists that earlier releases saved.

use super::tags::{Listener, Tag};
use crate::pages::Fingerprint;
use crate::value::url::{page_stem, starts_with_web_scheme};

/// The ids and classes that mark a header or footer on sites without landmark elements.
const FRAME_NAMES: [&str; 6] =
    ["header", "site-header", "masthead", "footer", "site-footer", "colophon"];
const MENU_NAMES: [&str; 6] = ["nav", "navbar", "navigation", "menu", "sidebar", "breadcrumbs"];

/// `html` is the page as UTF-8, whatever it declares.
pub fn fingerprint(html: &str) -> Option<Fingerprint> {
    let mut reader = ContentReader::default();
    super::tags::read(html, &mut reader);
    reader.finish()
}

#[derive(Default)]
struct ContentReader {
    /// The words inside `main`. The words in `in_body` are used only if there are none.
    in_main: Words,
    in_body: Words,
    main: Element,
    article: Element,
    /// A header, footer or other part that is left out.
    frame: Element,
    /// An element whose name suggests a menu. Only its links are left out.
    menu: Element,
    is_in_link: bool,
    /// A page's own title often stands in a header.
    is_in_title: bool,
}

/// An open element. Its end is found by counting the start and end tags with its name.
#[derive(Default)]
struct Element {
    name: Vec<u8>,
    depth: usize,
}

/// Words with one space after each.
#[derive(Default)]
struct Words(Vec<u8>);

impl ContentReader {
    /// `None` for a page with no content, such as the shell of an app.
    fn finish(self) -> Option<Fingerprint> {
        let Words(words) = if self.in_main.0.is_empty() { self.in_body } else { self.in_main };
        let words = words.trim_ascii_end();
        (!words.is_empty()).then(|| Fingerprint::of_first_method(xxhash_rust::xxh3::xxh3_64(words)))
    }

    /// Where content goes at this point, if it counts.
    fn words(&mut self) -> Option<&mut Words> {
        if (self.frame.is_open() && !self.is_in_title) || (self.menu.is_open() && self.is_in_link) {
            None
        } else if self.main.is_open() {
            Some(&mut self.in_main)
        } else {
            self.in_main.0.is_empty().then_some(&mut self.in_body)
        }
    }

    fn is_frame(&self, tag: &Tag, role: &str) -> bool {
        let is_in_content = self.main.is_open() || self.article.is_open();
        match (&tag.name[..], role) {
            (b"nav" | b"svg" | b"dialog", _) => !tag.is_self_closing,
            (_, "navigation" | "banner" | "contentinfo" | "search") => can_hold_a_part(tag),
            (b"footer", _) => !self.article.is_open(),
            (b"header" | b"aside", _) | (_, "complementary") => !is_in_content,
            _ => !is_in_content && is_named(tag, &FRAME_NAMES),
        }
    }

    fn enter(&mut self, tag: &Tag) {
        let role = tag.attribute("role").unwrap_or_default();
        if !self.main.is_open() && (tag.name == b"main" || role == "main") {
            self.main.open(tag);
            // An element that is still open around `main` is not a header or menu after all.
            self.frame.depth = 0;
            self.menu.depth = 0;
        } else if self.frame.is_open() {
            self.is_in_title |= tag.name == b"h1";
        } else if self.is_frame(tag, role) {
            self.frame.open(tag);
        } else if !self.article.is_open() && tag.name == b"article" {
            self.article.open(tag);
        } else if !self.menu.is_open() && !self.main.is_open() && is_named(tag, &MENU_NAMES) {
            self.menu.open(tag);
        }
    }

    fn elements(&mut self) -> [&mut Element; 4] {
        [&mut self.main, &mut self.article, &mut self.frame, &mut self.menu]
    }
}

impl Listener for ContentReader {
    fn start_tag(&mut self, tag: &Tag) {
        for element in self.elements() {
            element.depth += usize::from(element.is_open_as(&tag.name));
        }
        // Most tags are these, which never are a part of the page's layout.
        if !matches!(&tag.name[..], b"a" | b"li" | b"p" | b"span" | b"img") {
            self.enter(tag);
        }
        self.is_in_link |= tag.name == b"a";
        let Some(words) = self.words() else { return };
        words.end_word();
        let said = match &tag.name[..] {
            b"a" => tag.attribute("href").and_then(linked_page),
            b"img" => tag.attribute("alt"),
            _ => None,
        };
        if let Some(said) = said {
            words.push(said.as_bytes());
            words.end_word();
        }
    }

    fn end_tag(&mut self, name: &[u8]) {
        if let Some(words) = self.words() {
            words.end_word();
        }
        for element in self.elements() {
            element.depth -= usize::from(element.is_open_as(name));
        }
        self.is_in_link &= name != b"a";
        self.is_in_title &= name != b"h1";
    }

    fn text(&mut self, text: &[u8], raw_element: Option<&[u8]>) {
        if raw_element.is_none()
            && let Some(words) = self.words()
        {
            words.push(text);
        }
    }
}

impl Element {
    fn open(&mut self, tag: &Tag) {
        self.name.clone_from(&tag.name);
        self.depth = 1;
    }

    fn is_open(&self) -> bool {
        self.depth > 0
    }

    fn is_open_as(&self, name: &[u8]) -> bool {
        self.is_open() && self.name == name
    }
}

impl Words {
    fn push(&mut self, text: &[u8]) {
        let mut end = self.0.len();
        let mut is_after_space = self.0.last().is_none_or(|&last| last == b' ');
        self.0.resize(end + text.len(), 0);
        // The loop has no branch, since the positions of spaces cannot be predicted.
        for &byte in text {
            let is_space = byte <= b' ';
            self.0[end] = byte.max(b' ');
            end += usize::from(!(is_space & is_after_space));
            is_after_space = is_space;
        }
        self.0.truncate(end);
    }

    fn end_word(&mut self) {
        if self.0.last().is_some_and(|&last| last != b' ') {
            self.0.push(b' ');
        }
    }
}

/// Other elements may have no end tag, and would then take the rest of the page with them.
fn can_hold_a_part(tag: &Tag) -> bool {
    matches!(
        &tag.name[..],
        b"div" | b"section" | b"header" | b"footer" | b"aside" | b"ul" | b"table" | b"form"
    )
}

fn is_named(tag: &Tag, names: &[&str]) -> bool {
    let words = ["id", "class"].into_iter().filter_map(|name| tag.attribute(name));
    can_hold_a_part(tag)
        && words.flat_map(str::split_ascii_whitespace).any(|word| names.contains(&word))
}

/// The path of a link to a page. A file's name or a query may hold a hash that each build changes,
/// and a preview has another host.
fn linked_page(link: &str) -> Option<&str> {
    let target = &link[..memchr::memchr2(b'?', b'#', link.as_bytes()).unwrap_or(link.len())];
    let path = if starts_with_web_scheme(target) { target.splitn(4, '/').nth(3)? } else { target };
    let page = page_stem(path).trim_start_matches('/');
    let is_file = page.rsplit('/').next()?.contains('.');
    if is_file { None } else { Some(page) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `{}` stands for the part that differs between two builds.
    fn changes(page: &str) -> bool {
        let [one, other] = ["alpha", "beta"].map(|word| fingerprint(&page.replace("{}", word)));
        one.unwrap() != other.unwrap()
    }

    #[test]
    fn is_the_same_in_every_release_and_on_every_platform() {
        let page = "<main><h1>Café</h1><p>A <a href=/b/>link</a><img alt=Map></main>";
        let hash = xxhash_rust::xxh3::xxh3_64("Café A b link Map".as_bytes());
        assert_eq!(fingerprint(page), Some(Fingerprint::of_first_method(hash)));
        assert_eq!(fingerprint(page).unwrap().to_string(), "1:7c08ed8cabae7324");
    }

    #[test]
    fn a_rebuild_does_not_change_it() {
        for page in [
            "<title>{}</title><link href=/{}.css><p class={} id={}>Text<img src=/{}.png>",
            "<p>Text<script>{}</script><style>{}</style><!-- {} --><input type=hidden value={}>",
            "<p>Text<a href=/photo.{}.jpg>a</a><a href='/b?v={}#{}'>b</a><a href=https://{}.dev/c>c</a>",
            "<header>{}</header><nav><nav></nav>{}</nav>Text<aside>{}</aside><footer>{}</footer>",
            "<div id=header><div></div>{}</div>Text<div class='dark footer'>{}</div>",
            "<ul class=menu><li><a href=/{}>{}</a></ul>Text<div role=contentinfo>{}</div>",
            "{}<main><nav>{}</nav>Text<svg><text>{}</text></svg><footer>{}</footer></main>{}",
            "{}<div role=main><div>Text</div></div>{}",
        ] {
            assert!(!changes(page), "{page}");
        }
        assert_eq!(
            fingerprint("<p>One &amp; <b>two</b></p><p>three"),
            fingerprint("<p>\r\n  One   &\ttwo\n</p>\n<div>three</div>\n")
        );
    }

    #[test]
    fn one_word_changes_it() {
        for page in [
            "<body><p>Some {} text",
            "<header><h1>{}</h1></header>Text",
            "<nav>Menu</nav><article><header>{}</header>Text</article>",
            "<main><aside>{}</aside>Text</main>",
            "<main><article>Text<footer>{}</footer></article></main>",
            "<main><div class=header>{}</div>Text</main>",
            "<header>Never closed<main>{}</main>",
            "<main></main><p>{}",
            "<div class=menu><p>Soup of the {}</div>",
            "<p class=footer>Text<p>{}",
            "<p><a href=/{}/>Text</a>",
            "<p><img src=a.png alt={}>",
        ] {
            assert!(changes(page), "{page}");
        }
        assert_ne!(fingerprint("now here"), fingerprint("nowhere"));
    }

    #[test]
    fn the_shell_of_an_app_has_none() {
        assert_eq!(
            fingerprint("<title>App</title><div id=root> </div><script>go()</script>"),
            None
        );
    }
}
