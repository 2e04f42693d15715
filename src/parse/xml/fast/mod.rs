//! Reads the entries that generators usually write, straight into the tree.
//!
//! This reader reports no faults. It stops at anything unexpected, and roxmltree then reads that
//! entry. `invariants::fast_path` checks that both readers give the same tree.

mod cursor;
mod names;

use cursor::Cursor;
use names::KnownName;
pub use names::KnownNames;

use crate::model::{ChunkBuilder, Content, Kind, Open, Tags, limits};
use crate::source::Span;
use crate::value::url::starts_with_web_scheme;

/// A longer chunk may be past a limit, which only the recovery pass can tell.
pub const LONGEST_CHUNK: usize = limits::NODES_IN_ENTRY;

struct Reader<'a> {
    source: &'a str,
    cursor: Cursor<'a>,
    chunk: ChunkBuilder,
}

/// Adds the plain entries at the start of the span, and returns the offset of the unread rest.
pub fn read(names: &KnownNames, source: &str, span: Span, chunk: &mut ChunkBuilder) -> usize {
    let cursor = Cursor::new(source, span);
    let mut reader = Reader { source, cursor, chunk: std::mem::take(chunk) };
    let mut rest = span.start();
    while reader.cursor.skip_filler().is_some() {
        if reader.cursor.offset() == span.end() {
            rest = span.end();
            break;
        }
        let top = reader.chunk.next_node();
        if reader.element(&names.0, &mut 0).is_none() {
            reader.chunk.discard_from(top);
            break;
        }
        reader.chunk.add_top(top);
        rest = reader.cursor.offset();
    }
    *chunk = reader.chunk;
    rest
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn element(&mut self, candidates: &'a [KnownName], likely: &mut usize) -> Option<()> {
        let start = self.cursor.offset();
        let known = self.known(candidates, likely)?;
        let mut node = self.chunk.open(known.kind);
        let may_be_bare = known.kind != Kind::Alternate && !known.needs_declaration;
        let has_content =
            (may_be_bare && self.cursor.skip(b">")) || self.start_tag(known, &mut node)?;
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
        match known.kind.shape().content {
            Content::Elements => {
                if has_content {
                    self.children(known.children())?;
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

    #[inline(never)]
    fn children(&mut self, candidates: &'a [KnownName]) -> Option<()> {
        let mut likely = 0;
        loop {
            self.cursor.skip_filler()?;
            if self.cursor.is_at(b"</") {
                return Some(());
            }
            self.element(candidates, &mut likely)?;
        }
    }

    /// Reads to the end of a start tag, and says whether an end tag is to follow.
    #[inline(never)]
    fn start_tag(&mut self, element: &'a KnownName, node: &mut Open) -> Option<bool> {
        let first_attribute = self.chunk.next_node();
        let mut declaration = element.declaration.as_ref();
        let mut likely = 0;
        let mut seen = 0;
        let has_content = loop {
            let has_space_before = self.cursor.skip_space();
            if let Some(has_content) = self.cursor.end_of_tag() {
                break has_content;
            }
            if !has_space_before {
                return None;
            }
            if declaration.take_if(|own| self.cursor.skip_literal(own)).is_some() {
                continue;
            }
            let kind = self.attribute(&element.attributes, &mut likely)?;
            if seen & kind.bit() != 0 {
                return None;
            }
            seen |= kind.bit();
        };
        if element.needs_declaration && declaration.is_some() {
            return None;
        }
        if element.kind == Kind::Alternate && seen & Kind::Hreflang.bit() == 0 {
            // A link with `media` or `type` is no hreflang link. Leave any other to roxmltree.
            if seen & (Kind::LinkMedia.bit() | Kind::LinkType.bit()) == 0 {
                return None;
            }
            self.chunk.discard_from(first_attribute - 1);
            *node = self.chunk.open(Kind::OtherLink);
        }
        Some(has_content)
    }

    #[inline(always)]
    fn attribute(&mut self, candidates: &'a [KnownName], likely: &mut usize) -> Option<Kind> {
        let start = self.cursor.offset();
        let known = self.known(candidates, likely)?;
        let (content, text) = self.cursor.quoted()?;
        // Such a URL may open an app, and then the link is not an hreflang link.
        if known.kind == Kind::Href && !starts_with_web_scheme(&text) {
            return None;
        }
        let span = Span::new(start, self.cursor.offset());
        let node = self.chunk.open(known.kind);
        let tags = Tags { span, name_length: known.name_length, content };
        self.chunk.close_with(node, tags, self.source, &text);
        Some(known.kind)
    }

    /// Names mostly come in the schema's order, so `candidates[*likely]` is tried first.
    #[inline(always)]
    fn known(&mut self, candidates: &'a [KnownName], likely: &mut usize) -> Option<&'a KnownName> {
        if !candidates.get(*likely).is_some_and(|known| self.cursor.skip_word(&known.opening)) {
            *likely = candidates.iter().position(|known| self.cursor.skip_word(&known.opening))?;
        }
        let known = &candidates[*likely];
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
        let body = Span::new(frame.body_start, text.len());
        let mut chunk = ChunkBuilder::default();
        read(&KnownNames::of(&frame).unwrap(), &text, body, &mut chunk);
        chunk.entries()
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
            ("<x:link href='https://m.a.com/' media='print' rel='alternate'/>", true),
            (r#"<xhtml:link hreflang="de" xmlns:xhtml="http://www.w3.org/1999/xhtml"/>"#, true),
            (r#"<link xmlns="http://www.w3.org/1999/xhtml" hreflang="de"></link>"#, true),
            (r#"<loc xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">/a</loc>"#, true),
            ("<image:image><image:loc>/a</image:loc></image:image>", false),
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
    }
}
