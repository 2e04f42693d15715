//! Which blocks of a page are its own content, going by the share of their text that is links.

use std::ops::{Range, Sub};

use super::names::Part;

/// A page with fewer bytes of prose than this counts as a list, not an article.
const LEAST_FOR_AN_ARTICLE: usize = 160;

/// Links with more text than this on average are cards with a summary, not menu items.
const LONGEST_TITLE: usize = 60;

/// How much a part of a page holds. Text is counted in bytes.
#[derive(Clone, Copy, Default)]
pub struct Amount {
    /// The text outside links to the site's own pages.
    pub prose: usize,
    /// The text inside such links.
    pub linked: usize,
    pub links: usize,
    /// The number of `h1` elements.
    pub titles: usize,
    pub mains: usize,
}

pub struct ContentBlock {
    /// Where it stands in the text of the page.
    pub range: Range<usize>,
    pub amount: Amount,
    pub part: Part,
    /// Whether it is an element that holds paragraphs and lists, such as `div`.
    pub is_container: bool,
}

impl Amount {
    pub fn is_mostly_links(self) -> bool {
        self.linked > self.prose
    }

    fn has_short_links(self) -> bool {
        self.linked <= self.links * LONGEST_TITLE
    }
}

impl Sub for Amount {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            prose: self.prose - earlier.prose,
            linked: self.linked - earlier.linked,
            links: self.links - earlier.links,
            titles: self.titles - earlier.titles,
            mains: self.mains - earlier.mains,
        }
    }
}

impl ContentBlock {
    pub fn is_list_of_links(&self) -> bool {
        self.amount.links > 1 && self.amount.is_mostly_links()
    }

    fn holds(&self, other: &Self) -> bool {
        self.range.start <= other.range.start && other.range.end <= self.range.end
    }
}

/// The ranges of the page's text that are its content. In `blocks`, each block must come after the
/// blocks that it contains.
pub fn content(blocks: &[ContentBlock], page: &ContentBlock) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for scope in scopes(blocks, page) {
        // Blocks are in the order of their ends, so those of one scope stand together.
        let first = blocks.partition_point(|block| block.range.end <= scope.range.start);
        let within = blocks[first..].iter().take_while(|block| block.range.end <= scope.range.end);
        let within: Vec<_> = within.filter(|block| scope.holds(block)).collect();
        let mut start = scope.range.start;
        for left_out in blocks_to_leave_out(&within, scope) {
            ranges.push(start..left_out.range.start);
            start = left_out.range.end;
        }
        ranges.push(start..scope.range.end);
    }
    ranges
}

/// The blocks that hold the content, or else the whole page.
fn scopes<'a>(blocks: &'a [ContentBlock], page: &'a ContentBlock) -> Vec<&'a ContentBlock> {
    let is_main = |block: &ContentBlock| block.part == Part::Main && !block.range.is_empty();
    if !blocks.iter().any(is_main) {
        return vec![page];
    }
    // A page's title and its lead may stand before `main`.
    let lacks_title = blocks.iter().all(|block| !is_main(block) || block.amount.titles == 0);
    let has_title = |block: &ContentBlock| {
        block.part == Part::Plain && block.amount.titles > 0 && block.amount.mains == 0
    };
    outermost(blocks.iter().filter(|block| {
        is_main(block) || block.part == Part::Streamed || (lacks_title && has_title(block))
    }))
}

/// The blocks within `scope` that are not content, in page order.
fn blocks_to_leave_out<'a>(
    blocks: &[&'a ContentBlock],
    scope: &ContentBlock,
) -> Vec<&'a ContentBlock> {
    let blocks = || blocks.iter().copied();
    // The main text is the innermost container with two thirds of the prose.
    let has_most_prose = |block: &&ContentBlock| {
        block.is_container && block.amount.prose * 3 >= scope.amount.prose * 2
    };
    let main_text = blocks().find(has_most_prose).unwrap_or(scope);
    let is_outside = |block: &ContentBlock| !main_text.holds(block) && !block.holds(main_text);
    let is_article = blocks().any(|block| block.part == Part::Article && block.holds(main_text));
    // An unnamed list of links must be outside the main text. Without an article, it counts only if
    // its links are short and the scope has no `main`.
    let is_list = |block: &&ContentBlock| match block.part {
        Part::Plain => {
            block.is_list_of_links()
                && is_outside(block)
                && (is_article || (scope.amount.mains == 0 && block.amount.has_short_links()))
        }
        part => part == Part::Links,
    };
    let listed: usize =
        outermost(blocks().filter(is_list)).iter().map(|list| list.amount.linked).sum();
    let is_short = scope.amount.prose < LEAST_FOR_AN_ARTICLE;
    let is_index = !is_article && (is_short || listed > 2 * scope.amount.prose);
    let has_nothing_else = is_short && scope.amount.links < 2;
    outermost(blocks().filter(|block| match block.part {
        Part::Aside => is_outside(block),
        Part::Widget => {
            !(has_nothing_else && block.amount.prose + block.amount.linked >= LEAST_FOR_AN_ARTICLE)
        }
        Part::Related => !has_nothing_else,
        Part::Links => !has_nothing_else && !is_index,
        _ => is_list(block) && !is_short && !is_index,
    }))
}

/// The blocks that are not inside another of these blocks, in page order.
fn outermost<'a>(
    blocks: impl DoubleEndedIterator<Item = &'a ContentBlock>,
) -> Vec<&'a ContentBlock> {
    let mut found: Vec<&ContentBlock> = Vec::new();
    for block in blocks.rev() {
        if found.last().is_none_or(|later| !later.holds(block)) {
            found.push(block);
        }
    }
    found.reverse();
    found
}
