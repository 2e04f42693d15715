//! Reads the entries that generators usually write, straight into the tree.
//!
//! It knows no faults: at the first thing that it does not expect it stops, and roxmltree reads
//! that entry. `invariants::speed` holds the two to the same tree.

mod cursor;
mod names;

use cursor::Cursor;
use names::KnownName;
pub use names::KnownNames;

use crate::model::{Chunk, Content, Kind, Tags, limits};
use crate::source::Span;
use crate::value::url::starts_with_web_scheme;

/// A longer chunk may be past a limit, which only the recovery pass can tell.
pub const LONGEST_CHUNK: usize = limits::NODES_IN_ENTRY;

struct Reader<'a> {
    names: &'a KnownNames,
    source: &'a str,
    cursor: Cursor<'a>,
    chunk: Chunk,
}

/// The plain entries that the span starts with, and where the rest of it begins.
pub fn read(names: &KnownNames, source: &str, span: Span) -> (Chunk, usize) {
    if span.len() > LONGEST_CHUNK {
        return (Chunk::default(), span.start());
    }
    let chunk = Chunk::with_capacity(span.len() / 24);
    let mut reader = Reader { names, source, cursor: Cursor::new(source, span), chunk };
    let mut rest = span.start();
    while reader.cursor.skip_filler().is_some() {
        if reader.cursor.offset() == span.end() {
            rest = span.end();
            break;
        }
        let top = reader.chunk.next_top();
        if reader.element(names.children_of(names.root), &mut 0).is_none() {
            break;
        }
        reader.chunk.add_top(top);
        rest = reader.cursor.offset();
    }
    reader.chunk.shrink();
    (reader.chunk, rest)
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn element(&mut self, words: &'a [KnownName], likely: &mut usize) -> Option<()> {
        let start = self.cursor.offset();
        let known = self.known(words, likely)?;
        if known.kind == Kind::Alternate && self.cursor.is_at(br#" rel="alternate" media="#) {
            return self.mobile_link(start, known);
        }
        let (kind, node) = (known.kind, self.chunk.open(known.kind));
        let has_content =
            (kind != Kind::Alternate && self.cursor.skip(b">")) || self.attributes(known)?;
        let content_start = self.cursor.offset();
        let end = |cursor: &mut Cursor| {
            let content = Span::new(content_start, cursor.offset());
            let is_closed = !has_content || cursor.skip_literal(&known.closing);
            is_closed.then(|| Tags {
                span: Span::new(start, cursor.offset()),
                name_length: known.name_length,
                content,
            })
        };
        match kind.shape().content {
            Content::Elements => {
                if has_content {
                    self.children(kind)?;
                }
                self.chunk.close(node, end(&mut self.cursor)?);
            }
            Content::Unread => {
                if has_content {
                    self.cursor.text()?;
                }
                self.chunk.close(node, end(&mut self.cursor)?);
            }
            _ => {
                let text = if has_content { self.cursor.text()? } else { "".into() };
                self.chunk.close_with(node, end(&mut self.cursor)?, self.source, &text);
            }
        }
        Some(())
    }

    /// A link to a page's mobile version, as Google's guide writes it. No rule reads its attributes.
    #[inline(never)]
    fn mobile_link(&mut self, start: usize, known: &KnownName) -> Option<()> {
        self.cursor.skip(br#" rel="alternate" media="#);
        self.cursor.quoted()?;
        if !(self.cursor.skip_space() && self.cursor.skip(b"href=")) {
            return None;
        }
        self.cursor.quoted()?;
        self.cursor.skip_space();
        if !self.cursor.skip(b"/>") {
            return None;
        }
        let (end, node) = (self.cursor.offset(), self.chunk.open(Kind::OtherLink));
        let (span, content) = (Span::new(start, end), Span::at(end, 0));
        self.chunk.close(node, Tags { span, name_length: known.name_length, content });
        Some(())
    }

    #[inline(never)]
    fn children(&mut self, parent: Kind) -> Option<()> {
        let (words, mut likely) = (self.names.children_of(parent), 0);
        loop {
            self.cursor.skip_filler()?;
            if self.cursor.is_at(b"</") {
                return Some(());
            }
            self.element(words, &mut likely)?;
        }
    }

    /// Reads to the end of a start tag, and says whether an end tag is to follow.
    #[inline(never)]
    fn attributes(&mut self, element: &KnownName) -> Option<bool> {
        let (parent, mut declaration) = (element.kind, element.declaration.as_ref());
        let (words, mut likely, mut seen) = (self.names.attributes_of(parent), 0, 0);
        loop {
            let is_apart = self.cursor.skip_space();
            if let Some(has_content) = self.cursor.end_of_tag() {
                // What any other link is for takes a closer look.
                return (parent != Kind::Alternate || seen & Kind::Hreflang.bit() != 0)
                    .then_some(has_content);
            }
            if is_apart && declaration.take_if(|own| self.cursor.skip_literal(own)).is_some() {
                continue;
            }
            let start = self.cursor.offset();
            let known = self.known(words, &mut likely)?;
            let (content, text) = self.cursor.quoted()?;
            if !is_apart
                || seen & known.kind.bit() != 0
                || (known.kind == Kind::Href && !starts_with_web_scheme(&text))
            {
                return None;
            }
            seen |= known.kind.bit();
            let tags = Tags {
                span: Span::new(start, self.cursor.offset()),
                name_length: known.name_length,
                content,
            };
            let node = self.chunk.open(known.kind);
            self.chunk.close_with(node, tags, self.source, &text);
        }
    }

    /// Words mostly come in the schema's order, so the one that is due is tried first.
    #[inline(always)]
    fn known(&mut self, words: &'a [KnownName], likely: &mut usize) -> Option<&'a KnownName> {
        if !words.get(*likely).is_some_and(|known| self.cursor.skip_word(&known.opening)) {
            *likely = words.iter().position(|known| self.cursor.skip_word(&known.opening))?;
        }
        let known = &words[*likely];
        *likely += usize::from(!known.repeats);
        Some(known)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{outside, root::Frame};
    use super::*;
    use crate::model::Namespace;
    use crate::source::Source;

    fn entries_taken(body: &str) -> usize {
        let [own, x, n] =
            [Namespace::Sitemap, Namespace::Xhtml, Namespace::News].map(Namespace::uri);
        let text = format!("<urlset xmlns='{own}' xmlns:x='{x}' xmlns:n='{n}'>{body}</urlset>");
        let source = Source::decode(text.as_bytes());
        let frame =
            Frame::new(&source, &outside::prolog(&text).unwrap().start, &mut Vec::new()).unwrap();
        read(&KnownNames::of(&frame).unwrap(), &text, Span::new(frame.body_start, text.len()))
            .0
            .len()
    }

    #[test]
    fn takes_what_generators_write_and_stops_at_the_rest() {
        for (children, is_taken) in [
            ("\r\n\t<loc>\r\n/é%20？&amp;&#039;&#xE9;</loc><!-- a - b -->", true),
            ("<loc><![CDATA[/a?b&c]]]></loc><priority />", true),
            ("<x:link href='https://a.com/?a&amp;b' hreflang=\"de\" rel='alternate' />", true),
            ("<n:news><n:publication_date>1</n:publication_date><n:publication/></n:news>", true),
            (r#"<x:link xmlns:x="http://www.w3.org/1999/xhtml" hreflang="de"/>"#, true),
            (r#"<x:link xmlns:x="http://www.w3.org/1999/html" hreflang="de"/>"#, false),
            (r#"<x:link rel="alternate" media="print" href="/m"/>"#, true),
            ("<loc>/a&b</loc>", false),
            ("<loc>/a</lco>", false),
            ("<location>/a</location>", false),
            ("<loc xmlns=''>/a</loc>", false),
            ("<x:link rel='amphtml' href='https://a.com/'/>", false),
            ("text", false),
        ] {
            let taken = entries_taken(&format!("<url/><url>{children}</url><url/>"));
            assert_eq!(taken, if is_taken { 3 } else { 1 }, "{children}");
        }
        assert_eq!(entries_taken(&"<url/>".repeat(LONGEST_CHUNK)), 0);
    }
}
