//! What an element is, going by its tag, its role, and the names that themes give to classes.

use super::super::tags::Tag;

/// Of two that fit an element, the later counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Plain,
    /// Content only where it stands within the text, as a footnote does.
    Aside,
    /// A header or footer. In `main` or an article it belongs to that.
    Edge,
    /// Navigation, if most of it is links. A restaurant has a menu too.
    Menu,
    /// A list of other pages, which is content only on a page that has nothing else.
    OtherPages,
    /// Never content: navigation, comments, share buttons, counters and the date of update.
    Frame,
    /// The owner says that it is no content.
    Ignored,
    Article,
    Main,
}

/// `is_in_code` where a highlighter names things, and calls some of them `comment`.
pub fn part_of(tag: &Tag, is_in_code: bool) -> Part {
    let by_tag = match (&tag.name[..], tag.attribute("role").unwrap_or_default()) {
        (b"main", _) | (_, "main") => return Part::Main,
        (b"div", _) if is_streamed(tag) => return Part::Main,
        (b"article", _) => return Part::Article,
        _ if is_in_code => return Part::Plain,
        (b"nav" | b"svg" | b"dialog" | b"select", _) => Part::Frame,
        (_, "navigation" | "search" | "dialog" | "banner" | "contentinfo") => Part::Frame,
        (b"header" | b"footer", _) => Part::Edge,
        (b"aside", _) | (_, "complementary") => Part::Aside,
        _ if tag.has_word("itemprop", "dateModified") => Part::Frame,
        _ => Part::Plain,
    };
    let classes = tag.attribute("class").unwrap_or_default();
    let id = tag.attribute("id").filter(|_| !has_id_of_heading(tag, classes));
    classes.split_ascii_whitespace().chain(id).map(part_named).fold(by_tag, Part::max)
}

/// React sends what was not ready in time after the rest, and a script moves it into place.
fn is_streamed(tag: &Tag) -> bool {
    tag.has("hidden") && tag.attribute("id").is_some_and(|id| id.starts_with("S:"))
}

/// Generators name a section after its heading, which may well be "Comments" or "Related work".
fn has_id_of_heading(tag: &Tag, classes: &str) -> bool {
    match &tag.name[..] {
        b"section" => {
            classes.is_empty() || classes.starts_with("level") || classes.starts_with("section")
        }
        b"div" => classes.starts_with("section"),
        b"aside" | b"ul" | b"ol" | b"span" | b"time" => false,
        _ => true,
    }
}

fn part_named(name: &str) -> Part {
    let mut words = words(name).peekable();
    // WordPress gives a post a class for each of its tags, and the rest describe a layout.
    let is_description = words.peek().is_some_and(|first| {
        matches!(
            &first[..],
            b"tag" | b"category" | b"has" | b"no" | b"with" | b"without" | b"is" | b"language"
        )
    });
    if (is_description && !name.contains("cloud")) || name.contains([':', '[']) {
        return Part::Plain;
    }
    let by_word = words.map(|word| part_of_word(&word)).fold(Part::Plain, Part::max);
    match name {
        "header" | "site-header" | "masthead" | "footer" | "site-footer" | "colophon" => Part::Edge,
        _ => by_word,
    }
}

fn part_of_word(word: &[u8]) -> Part {
    match word {
        b"sidebar" | b"comments" | b"commentlist" | b"disqus" | b"webmentions" | b"share"
        | b"sharing" | b"sharedaddy" | b"updated" | b"modified" | b"lastmod" | b"lastupdated"
        | b"views" | b"pageviews" | b"busuanzi" | b"cookie" => Part::Frame,
        b"related" | b"relatedposts" | b"recommend" | b"recommended" | b"similar" | b"recent"
        | b"popular" | b"trending" | b"cloud" | b"tagcloud" | b"backlinks" | b"prev"
        | b"prevnext" | b"previous" | b"next" | b"pager" | b"pagination" => Part::OtherPages,
        b"nav" | b"navbar" | b"navigation" | b"menu" | b"breadcrumb" | b"breadcrumbs" | b"toc" => {
            Part::Menu
        }
        _ => Part::Plain,
    }
}

/// A word in lower case. One that is longer than any known word is cut, and still matches none.
struct Word {
    bytes: [u8; 16],
    length: usize,
}

impl std::ops::Deref for Word {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// From `related-posts`, `related_posts` or `relatedPosts`.
fn words(name: &str) -> impl Iterator<Item = Word> {
    let goes_on =
        |before: &u8, next: &u8| before.is_ascii_alphabetic() && next.is_ascii_lowercase();
    name.as_bytes().chunk_by(goes_on).filter(|letters| letters[0].is_ascii_alphabetic()).map(
        |letters| {
            let mut word = Word { bytes: [0; 16], length: letters.len().min(16) };
            word.bytes[..word.length].copy_from_slice(&letters[..word.length]);
            word.bytes[0].make_ascii_lowercase();
            word
        },
    )
}
