//! What an element is, going by its tag, its role, and the names that themes give to classes.

use super::super::tags::Tag;

/// An element's role in the layout. If two variants fit, the one declared later wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Plain,
    /// Content only where it stands within the text, as a footnote does.
    Aside,
    /// A header or footer. It is content only inside `main` or an article.
    HeaderOrFooter,
    /// Navigation, if most of it is links. A restaurant has a menu too.
    Menu,
    /// A list of other pages, such as a tag cloud, if it is mostly links. On an index page it is
    /// the content.
    Links,
    /// Related posts, which may each have a summary.
    Related,
    /// A word in its name suggests a sidebar, share buttons, a counter or a date of update.
    Widget,
    /// Never content: navigation, the sidebar and comments.
    Boilerplate,
    /// Matched by a selector of `ignore-content`.
    Ignored,
    Article,
    Main,
    /// Content that React streams after the rest of the page, and a script moves into place.
    Streamed,
}

/// What surrounds an element's children.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub is_in_content: bool,
    pub is_in_section: bool,
    /// In code, classes come from a syntax highlighter and say nothing about the layout.
    pub is_in_code: bool,
}

pub fn part_of(tag: &Tag, around: Context) -> Part {
    // These common elements never mark a part of the layout, so their classes are not read.
    if matches!(&tag.name[..], b"a" | b"b" | b"i" | b"em" | b"strong" | b"code" | b"tr" | b"td") {
        return Part::Plain;
    }
    let classes = tag.attribute("class").unwrap_or_default();
    let by_class = || classes.split_ascii_whitespace().map(part_named);
    let by_tag = match (&tag.name[..], tag.attribute("role").unwrap_or_default()) {
        (b"main", _) | (_, "main") => return Part::Main,
        (b"div", _)
            if tag.has("hidden") && tag.attribute("id").is_some_and(|id| id.starts_with("S:")) =>
        {
            return Part::Streamed;
        }
        (b"article", _) => {
            return by_class().find(|&part| part == Part::Related).unwrap_or(Part::Article);
        }
        _ if around.is_in_code => return Part::Plain,
        (b"nav" | b"svg" | b"dialog", _) => Part::Boilerplate,
        (_, "navigation" | "search" | "dialog") => Part::Boilerplate,
        (b"header" | b"footer", _) | (_, "banner" | "contentinfo") => Part::HeaderOrFooter,
        (b"aside", _) if classes.contains("footnote") => Part::Plain,
        (b"aside" | b"select", _) | (_, "complementary") => Part::Aside,
        _ if tag.has_word("itemprop", "dateModified") => Part::Boilerplate,
        _ => Part::Plain,
    };
    // An id is often derived from a heading, so it counts only if it starts with a known word.
    let starts_with_known = |id: &&str| {
        part_of_name(id).is_some()
            || words(id).next().is_some_and(|first| part_of_word(&first) != Part::Plain)
    };
    let id =
        tag.attribute("id").filter(|id| starts_with_known(id) && !is_chapter(tag, classes, around));
    by_class().chain(id.map(part_named)).fold(by_tag, Part::max)
}

/// Generators name a chapter after its heading, which may well be "Comments" or "Related work".
fn is_chapter(tag: &Tag, classes: &str, around: Context) -> bool {
    match &tag.name[..] {
        b"section" => {
            around.is_in_section || classes.starts_with("level") || classes.starts_with("section")
        }
        b"div" => classes.starts_with("section"),
        b"aside" | b"ul" | b"ol" | b"span" | b"time" => false,
        _ => true,
    }
}

fn part_named(name: &str) -> Part {
    let mut part = Part::Plain;
    for word in words(name) {
        match &word[..] {
            // WordPress gives a post a class for each of its tags.
            b"tag" | b"category" if !name.contains("cloud") => return Part::Plain,
            b"has" | b"no" | b"with" | b"without" | b"is" | b"layout" | b"language" => {
                return Part::Plain;
            }
            word => part = part.max(part_of_word(word)),
        }
    }
    // A utility class may name the state of another element, as `sidebar-open:ml-4` does.
    if memchr::memchr2(b':', b'[', name.as_bytes()).is_some() {
        Part::Plain
    } else {
        part_of_name(name).unwrap_or(part)
    }
}

fn part_of_name(name: &str) -> Option<Part> {
    match name {
        "header" | "site-header" | "masthead" | "footer" | "site-footer" | "colophon" => {
            Some(Part::HeaderOrFooter)
        }
        "sidebar" | "comments" | "comments-area" | "comment-list" => Some(Part::Boilerplate),
        _ => None,
    }
}

fn part_of_word(word: &[u8]) -> Part {
    match word {
        b"sidebar" | b"comments" | b"commentlist" | b"disqus" | b"webmentions" | b"share"
        | b"sharing" | b"sharedaddy" | b"updated" | b"modified" | b"lastmod" | b"lastupdated"
        | b"views" | b"pageviews" | b"busuanzi" => Part::Widget,
        b"related" | b"relatedposts" | b"recommend" | b"similar" | b"backlinks" => Part::Related,
        b"recommended" | b"recent" | b"popular" | b"trending" | b"cloud" | b"tagcloud"
        | b"prev" | b"prevnext" | b"previous" | b"next" | b"pager" | b"pagination" => Part::Links,
        b"aside" => Part::Aside,
        b"nav" | b"navbar" | b"navigation" | b"menu" | b"breadcrumb" | b"breadcrumbs" | b"toc" => {
            Part::Menu
        }
        _ => Part::Plain,
    }
}

/// A word in lower case. It is cut at 16 bytes, which is longer than any known word.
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

/// Splits a name such as `related-posts`, `related_posts` or `relatedPosts` into words.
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
