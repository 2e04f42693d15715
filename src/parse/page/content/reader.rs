//! Turns a page's tags into its text, and into the blocks that this stands in.

use xxhash_rust::xxh3::xxh3_64;

use super::super::tags::{Listener, Tag};
use super::blocks::{self, Amount, Block};
use super::names::{Context, Part, part_of};
use super::selectors::Selectors;
use super::{structured_data, targets, update_dates};
use crate::pages::Fingerprint;

/// An end tag is looked for among this many open elements, so that stray ones cost little.
const DEEPEST_SEARCH: usize = 200;
/// An app's shell has no more text than "Loading…", or beside an empty root than a notice.
const MOST_IN_A_SHELL: usize = 20;
const MOST_BESIDE_AN_EMPTY_ROOT: usize = 200;

pub struct ContentReader<'a> {
    /// The site's own, as in `https://www.example.com`.
    origin: &'a str,
    ignored: &'a Selectors,
    /// The words with single spaces, and among them the targets of links and pictures.
    text: Vec<u8>,
    /// Of all the text so far, less that which was found to be no content.
    amount: Amount,
    open: Vec<Element>,
    blocks: Vec<Block>,
    /// The target of the link that is open, and whether it is a page of the site.
    link: Option<(String, bool)>,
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
    /// What the reader had when the element began.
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
    pub fn new(origin: &'a str, ignored: &'a Selectors) -> Self {
        Self {
            origin,
            ignored,
            text: Vec::new(),
            amount: Amount::default(),
            open: Vec::new(),
            blocks: Vec::new(),
            link: None,
            has_ignored_part: false,
            loads_a_script: false,
            has_heading: false,
            has_empty_root: false,
        }
    }

    /// `scripts` are those with JSON-LD. `None` for a page with no content, such as an app's shell.
    pub fn finish(mut self, title: &str, scripts: &[Vec<u8>]) -> Option<Fingerprint> {
        self.close_down_to(0);
        let page = Block {
            range: 0..self.text.len(),
            amount: self.amount,
            part: Part::Plain,
            is_container: true,
        };
        let mut content = Vec::new();
        for range in blocks::content(&self.blocks, &page) {
            content.extend_from_slice(&self.text[range]);
        }
        let most_in_a_shell =
            if self.has_empty_root { MOST_BESIDE_AN_EMPTY_ROOT } else { MOST_IN_A_SHELL };
        let is_shell = self.loads_a_script && !self.has_heading && content.len() <= most_in_a_shell;
        if is_shell || content.trim_ascii().is_empty() {
            return None;
        }
        let mut hashed = Vec::with_capacity(content.len() + title.len());
        push_words(&mut hashed, title.as_bytes());
        hashed.push(b'\n');
        update_dates::around(&content).for_each(|words| push_words(&mut hashed, words));
        hashed.truncate(hashed.trim_ascii_end().len());
        structured_data::append(scripts, self.origin, &mut hashed);
        Some(Fingerprint::new(xxh3_64(&hashed), self.ignored.hash(), self.has_ignored_part))
    }

    fn open_element(&mut self, tag: &Tag, layout: Layout, is_ignored: bool) {
        let around = self.open.last().map(|parent| parent.context).unwrap_or_default();
        let part = match part_of(tag, around) {
            _ if is_ignored => Part::Ignored,
            Part::Edge if around.is_in_content => Part::Plain,
            part => part,
        };
        self.open.push(Element {
            name: xxh3_64(&tag.name),
            layout,
            part,
            context: Context {
                is_in_content: around.is_in_content
                    || matches!(part, Part::Main | Part::Article | Part::Streamed),
                is_in_section: tag.name == b"section",
                is_in_code: around.is_in_code || matches!(&tag.name[..], b"pre" | b"code"),
            },
            is_root_of_app: tag.name == b"app-root"
                || matches!(tag.attribute("id"), Some("root" | "app" | "__next" | "__nuxt")),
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
            // What is wrapped around the page's title is not beside its content.
            Part::Edge | Part::Menu | Part::Links | Part::Related | Part::Beside
                if amount.titles > 0 =>
            {
                Part::Plain
            }
            Part::Menu | Part::Links if !amount.is_mostly_links() => Part::Plain,
            Part::Related if amount.links == 0 => Part::Plain,
            Part::Edge | Part::Menu => Part::Frame,
            part => part,
        };
        let is_content = matches!(part, Part::Plain | Part::Article | Part::Main | Part::Streamed);
        if !is_content {
            self.amount = element.amount;
            self.blocks.truncate(element.blocks);
        }
        let block = Block {
            range,
            amount,
            part,
            is_container: is_content && element.layout == Layout::Container,
        };
        if matches!(part, Part::Frame | Part::Ignored) {
            self.text.truncate(element.start);
        } else if block.is_container
            || part != Part::Plain
            || block.is_list_of_links()
            || amount.titles > 0
        {
            self.blocks.push(block);
        }
    }

    /// Its target follows its words, so that it does not stand between a label and a date.
    fn end_link(&mut self) {
        if let Some((target, is_own_page)) = self.link.take() {
            self.amount.links += usize::from(is_own_page);
            self.push_target(&target);
        }
    }

    fn push_target(&mut self, target: &str) {
        for part in [" ", target, " "] {
            push_words(&mut self.text, part.as_bytes());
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
                    && [xxh3_64(b"p"), xxh3_64(name)].contains(&open.name)
            };
            while self.open.last().is_some_and(ends_paragraph) {
                self.close_element(false);
            }
            push_words(&mut self.text, b" ");
        }
        let is_ignored = self.ignored.matches(tag);
        self.has_ignored_part |= is_ignored;
        // Only in a drawing does the slash close an element.
        if layout != Layout::Void && !(tag.is_self_closing && layout == Layout::Inline) {
            self.open_element(tag, layout, is_ignored);
        } else if is_ignored {
            return;
        }
        if name == b"a" {
            self.link = tag.attribute("href").and_then(|href| targets::of_link(href, self.origin));
        } else if let Some(shown) = targets::shown_by(tag, self.origin) {
            self.push_target(&shown);
            self.push_target(tag.attribute("alt").unwrap_or_default());
        }
    }

    fn end_tag(&mut self, name: &[u8]) {
        if name == b"a" {
            self.end_link();
        }
        let hash = xxh3_64(name);
        let Some(inner) =
            self.open.iter().rev().take(DEEPEST_SEARCH).position(|open| open.name == hash)
        else {
            return;
        };
        self.close_down_to(self.open.len() - inner);
        self.close_element(true);
        if layout_of(name) != Layout::Inline {
            push_words(&mut self.text, b" ");
        }
    }

    fn text(&mut self, text: &[u8], raw_element: Option<&[u8]>) {
        if raw_element.is_none() {
            let before = self.text.len();
            push_words(&mut self.text, text);
            let added = self.text[before..].trim_ascii().len();
            match self.link {
                Some((_, true)) => self.amount.linked += added,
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

/// Appends the text with one space for each run of white space.
fn push_words(words: &mut Vec<u8>, text: &[u8]) {
    let mut end = words.len();
    let mut is_after_space = words.last().is_none_or(|&last| last <= b' ');
    words.resize(end + text.len(), 0);
    // With no branch, since where the spaces fall cannot be predicted.
    for &byte in text {
        let is_space = byte <= b' ';
        words[end] = byte.max(b' ');
        end += usize::from(!(is_space & is_after_space));
        is_after_space = is_space;
    }
    words.truncate(end);
}
