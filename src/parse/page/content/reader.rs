//! Turns a page's tags into its text and the blocks that contain the text.

use super::targets::Link;
use xxhash_rust::xxh3::xxh3_64;

use super::super::tags::{Listener, Tag};
use super::blocks::{self, Amount, ContentBlock};
use super::names::{Context, Part, part_of};
use super::selectors::Selectors;
use super::{structured_data, targets, update_dates};
use crate::pages::Fingerprint;

/// An end tag is looked for among this many open elements, so that stray ones cost little.
const DEEPEST_SEARCH: usize = 200;
/// An app's shell has about as much text as "Loading…".
const MOST_IN_A_SHELL: usize = 20;
/// If the app's root element is empty, the shell may also show a short notice.
const MOST_BESIDE_AN_EMPTY_ROOT: usize = 200;

pub struct ContentReader<'a> {
    /// The site's origin, as in `https://www.example.com`.
    origin: &'a str,
    ignored: &'a Selectors,
    /// The words with single spaces, and among them the targets of links and pictures.
    text: Vec<u8>,
    /// The totals for the text so far, without the parts that turned out not to be content.
    amount: Amount,
    open: Vec<Element>,
    blocks: Vec<ContentBlock>,
    /// The link that is open, and its target.
    link: Option<Link>,
    target: String,
    has_ignored_part: bool,
    loads_a_script: bool,
    has_heading: bool,
    has_empty_root: bool,
}

struct Element {
    name: u64,
    layout: Layout,
    part: Part,
    context: Context,
    is_root_of_app: bool,
    /// The reader's text length, totals and number of blocks when the element began.
    start: usize,
    amount: Amount,
    blocks: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Void,
    Inline,
    /// A block that may have no end tag, such as `p`.
    Paragraph,
    Block,
    Container,
}

impl<'a> ContentReader<'a> {
    /// `length` is the size of the HTML in bytes.
    pub fn new(length: usize, origin: &'a str, ignored: &'a Selectors) -> Self {
        Self {
            origin,
            ignored,
            text: Vec::with_capacity(length / 2),
            amount: Amount::default(),
            open: Vec::new(),
            blocks: Vec::new(),
            link: None,
            target: String::new(),
            has_ignored_part: false,
            loads_a_script: false,
            has_heading: false,
            has_empty_root: false,
        }
    }

    /// `scripts` are the page's JSON-LD scripts. Returns `None` for a page with no content, such as
    /// an app's shell.
    pub fn finish(mut self, title: &str, scripts: &[Vec<u8>]) -> Option<Fingerprint> {
        self.close_down_to(0);
        let page = ContentBlock {
            range: 0..self.text.len(),
            amount: self.amount,
            part: Part::Plain,
            is_container: true,
        };
        let content = blocks::content(&self.blocks, &page)
            .into_iter()
            .map(|range| self.text[range].trim_ascii());
        let mut hashed = Vec::with_capacity(self.text.len() + title.len() + 1);
        push_words(&mut hashed, title.as_bytes());
        hashed.push(b'\n');
        let start = hashed.len();
        for words in content.flat_map(update_dates::around) {
            hashed.extend_from_slice(words.trim_ascii());
            end_word(&mut hashed);
        }
        let length = hashed.len() - start;
        let most_in_a_shell =
            if self.has_empty_root { MOST_BESIDE_AN_EMPTY_ROOT } else { MOST_IN_A_SHELL };
        if length == 0 || (self.loads_a_script && !self.has_heading && length <= most_in_a_shell) {
            return None;
        }
        hashed.pop();
        structured_data::append(scripts, self.origin, &mut hashed);
        Some(Fingerprint::new(xxh3_64(&hashed), self.ignored.hash(), self.has_ignored_part))
    }

    fn open_element(&mut self, tag: &Tag, layout: Layout, is_ignored: bool) {
        let around = self.open.last().map(|parent| parent.context).unwrap_or_default();
        let part = match part_of(tag, around) {
            _ if is_ignored => Part::Ignored,
            Part::HeaderOrFooter if around.is_in_content => Part::Plain,
            part => part,
        };
        self.open.push(Element {
            name: key_of(&tag.name),
            layout,
            part,
            context: Context {
                is_in_content: around.is_in_content
                    || matches!(part, Part::Main | Part::Article | Part::Streamed),
                is_in_section: tag.name == b"section",
                is_in_code: around.is_in_code || matches!(&tag.name[..], b"pre" | b"code"),
            },
            is_root_of_app: match &tag.name[..] {
                b"div" => matches!(tag.attribute("id"), Some("root" | "app" | "__next" | "__nuxt")),
                name => name == b"app-root",
            },
            start: self.text.len(),
            amount: self.amount,
            blocks: self.blocks.len(),
        });
        self.amount.titles += usize::from(tag.name == b"h1");
        self.amount.mains += usize::from(part == Part::Main);
    }

    /// Closes the elements that lack their end tag.
    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.close_element(false);
        }
    }

    fn close_element(&mut self, has_end_tag: bool) {
        let Some(element) = self.open.pop() else { return };
        let amount = self.amount - element.amount;
        let range = element.start..self.text.len();
        self.has_empty_root |= element.is_root_of_app && range.len() <= MOST_IN_A_SHELL;
        let is_left_open = !has_end_tag && element.layout != Layout::Paragraph;
        let part = match element.part {
            Part::Ignored | Part::Article | Part::Main | Part::Streamed => element.part,
            _ if is_left_open || amount.mains > 0 => Part::Plain,
            // An element that contains the page's `h1` is content, whatever its name suggests.
            Part::HeaderOrFooter | Part::Menu | Part::Links | Part::Related | Part::Widget
                if amount.titles > 0 =>
            {
                Part::Plain
            }
            Part::Menu | Part::Links if !amount.is_mostly_links() => Part::Plain,
            Part::Related if amount.links == 0 => Part::Plain,
            Part::HeaderOrFooter | Part::Menu => Part::Boilerplate,
            part => part,
        };
        let is_content = matches!(part, Part::Plain | Part::Article | Part::Main | Part::Streamed);
        if !is_content {
            self.amount = element.amount;
            self.blocks.truncate(element.blocks);
        }
        let block = ContentBlock {
            range,
            amount,
            part,
            is_container: is_content && element.layout == Layout::Container,
        };
        if matches!(part, Part::Boilerplate | Part::Ignored) {
            self.text.truncate(element.start);
        } else if block.is_container
            || part != Part::Plain
            || block.is_list_of_links()
            || amount.titles > 0
        {
            self.blocks.push(block);
        }
    }

    /// Appends the link's target after its text, so that the target does not separate an "updated"
    /// label from its date.
    fn end_link(&mut self) {
        if let Some(link) = self.link.take() {
            self.amount.links += usize::from(link == Link::ToOwnPage);
            end_word(&mut self.text);
            self.text.extend_from_slice(self.target.as_bytes());
            end_word(&mut self.text);
        }
    }
}

impl Listener for ContentReader<'_> {
    fn start_tag(&mut self, tag: &Tag) {
        let name = &tag.name[..];
        self.loads_a_script |=
            name == b"script" && (tag.has("src") || tag.has_word("type", "module"));
        if matches!(name, b"html" | b"head" | b"body" | b"meta" | b"link" | b"script" | b"style") {
            return;
        }
        self.has_heading |= matches!(name, b"h1" | b"h2" | b"h3");
        let layout = layout_of(name);
        if name == b"a" {
            self.end_link();
        }
        if layout != Layout::Inline {
            let ends_paragraph = |open: &Element| {
                open.layout == Layout::Paragraph
                    && layout != Layout::Void
                    && [key_of(b"p"), key_of(name)].contains(&open.name)
            };
            while self.open.last().is_some_and(ends_paragraph) {
                self.close_element(false);
            }
            end_word(&mut self.text);
        }
        let is_ignored = self.ignored.matches(tag);
        self.has_ignored_part |= is_ignored;
        // `/>` closes an element only in SVG, whose elements count as inline here.
        if layout != Layout::Void && !(tag.is_self_closing && layout == Layout::Inline) {
            self.open_element(tag, layout, is_ignored);
        } else if is_ignored {
            return;
        }
        if name == b"a" {
            self.link = tag
                .attribute("href")
                .and_then(|href| targets::of_link(href, self.origin, &mut self.target));
        } else if let Some(shown) = targets::shown_by(tag, self.origin) {
            // A picture that links to another page is a thumbnail, which may be picked at random.
            let shown = if self.link == Some(Link::ToOwnPage) { "" } else { &shown };
            for words in [" ", shown, " ", tag.attribute("alt").unwrap_or_default(), " "] {
                push_words(&mut self.text, words.as_bytes());
            }
        }
    }

    fn end_tag(&mut self, name: &[u8]) {
        if name == b"a" {
            self.end_link();
        }
        let key = key_of(name);
        let Some(inner) =
            self.open.iter().rev().take(DEEPEST_SEARCH).position(|open| open.name == key)
        else {
            return;
        };
        self.close_down_to(self.open.len() - inner);
        let is_block = self.open.last().is_some_and(|open| open.layout != Layout::Inline);
        self.close_element(true);
        if is_block {
            end_word(&mut self.text);
        }
    }

    fn text(&mut self, text: &[u8], raw_element: Option<&[u8]>) {
        if raw_element.is_none() {
            let before = self.text.len();
            push_words(&mut self.text, text);
            let added = self.text[before..].trim_ascii().len();
            match self.link {
                Some(Link::ToOwnPage) => self.amount.linked += added,
                _ => self.amount.prose += added,
            }
        }
    }
}

fn layout_of(name: &[u8]) -> Layout {
    match name {
        b"img" | b"br" | b"hr" | b"input" | b"source" | b"track" | b"area" | b"base" | b"col"
        | b"embed" | b"wbr" | b"param" => Layout::Void,
        b"p" | b"li" | b"dt" | b"dd" | b"tr" | b"td" | b"th" | b"option" => Layout::Paragraph,
        b"div" | b"section" | b"article" | b"main" => Layout::Container,
        b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" | b"ul" | b"ol" | b"dl" | b"table"
        | b"pre" | b"blockquote" | b"figure" | b"figcaption" | b"header" | b"footer" | b"nav"
        | b"aside" | b"form" | b"details" | b"summary" => Layout::Block,
        _ => Layout::Inline,
    }
}

/// Tells the names of elements apart, with no allocation.
fn key_of(name: &[u8]) -> u64 {
    name.iter().fold(0, |key, &byte| key.rotate_left(7) ^ u64::from(byte))
}

fn end_word(words: &mut Vec<u8>) {
    if words.last().is_some_and(|&last| last > b' ') {
        words.push(b' ');
    }
}

/// Appends the text with one space for each run of white space.
fn push_words(words: &mut Vec<u8>, text: &[u8]) {
    // Most text needs no change, and this test is done many bytes at a time.
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    let has_run = pairs.fold(false, |found, (&byte, &next)| {
        found | (next < b' ') | ((byte == b' ') & (next == b' '))
    });
    if !has_run && text.first().is_some_and(|&first| first > b' ') {
        return words.extend_from_slice(text);
    }
    let mut end = words.len();
    let mut is_after_space = words.last().is_none_or(|&last| last <= b' ');
    words.resize(end + text.len(), 0);
    // The loop has no branch, since the positions of spaces cannot be predicted.
    for &byte in text {
        let is_space = byte <= b' ';
        words[end] = byte.max(b' ');
        end += usize::from(!(is_space & is_after_space));
        is_after_space = is_space;
    }
    words.truncate(end);
}
