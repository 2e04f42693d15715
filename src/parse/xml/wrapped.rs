//! A chunk as a document of its own, with a map from its offsets back to the user's file.

use roxmltree::{Error, ParsingOptions};

use super::root::Frame;
use super::unbound::outer_tag;
use crate::diagnostic::Edit;
use crate::model::limits;
use crate::source::{Span, lines};

pub struct Wrapped {
    pub text: String,
    /// Each stretch that is copied from the file: its offset here, and its span there.
    copies: Vec<(usize, Span)>,
}

impl Wrapped {
    pub fn new(frame: &Frame, span: Span, edits: &[Edit], unbound: &[&str]) -> Self {
        let mut text = outer_tag(&[unbound, &frame.unbound].concat());
        text.reserve(span.len() + frame.start_tag.len() + "</root></w>".len());
        text.push_str(&frame.start_tag);
        let mut copies = Vec::with_capacity(edits.len() + 1);
        let mut copied = span.start();
        for edit in edits.iter().chain([&Edit::insert(span.end(), "</root></w>")]) {
            let copy = Span::new(copied, edit.span.start());
            copies.push((text.len(), copy));
            text.extend([copy.of(frame.text()), &edit.text]);
            copied = edit.span.end();
        }
        Self { text, copies }
    }

    pub fn parse(&self) -> Result<roxmltree::Document<'_>, Error> {
        // A DTD stays forbidden: a small one can ask for gigabytes.
        let options =
            ParsingOptions { nodes_limit: 2 * limits::NODES_IN_CHUNK as u32, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(&self.text, options)?;
        let has_one_root = document.root_element().children().nth(1).is_none();
        if has_one_root { Ok(document) } else { Err(Error::UnclosedRootNode) }
    }

    /// Maps an offset to the file. An offset inside a repair maps to the start of the repaired
    /// text.
    #[inline(always)]
    pub fn origin(&self, offset: usize) -> usize {
        let (start, copy) = if let [only] = self.copies[..] { only } else { self.copy_at(offset) };
        (copy.start() + offset.saturating_sub(start)).min(copy.end())
    }

    #[cold]
    fn copy_at(&self, offset: usize) -> (usize, Span) {
        self.copies[self.copies.partition_point(|&(start, _)| start <= offset).saturating_sub(1)]
    }

    #[inline(always)]
    pub fn origin_of(&self, range: std::ops::Range<usize>) -> Span {
        Span::new(self.origin(range.start), self.origin(range.end))
    }

    /// The span of an element in the file, without any text that a repair dropped right after it.
    #[inline(always)]
    pub fn origin_of_element(&self, range: std::ops::Range<usize>) -> Span {
        let last_copy = self.copies.partition_point(|&(start, _)| start < range.end) - 1;
        let (start, copy) = self.copies[last_copy];
        let is_end_copied = range.end - start <= copy.len();
        let end =
            if is_end_copied { copy.start() + range.end - start } else { self.origin(range.end) };
        Span::new(self.origin(range.start), end)
    }

    /// Where in the file an error lies. roxmltree gives a row and a column in characters.
    pub fn locate(&self, error: &Error) -> usize {
        let position = error.pos();
        let rows = self.text.replace('\r', " ");
        let row = lines(&rows).nth(position.row as usize - 1).unwrap_or_default();
        let column = row.of(&rows).char_indices().nth(position.col as usize - 1);
        self.origin(column.map_or(row.end(), |(offset, _)| row.start() + offset))
    }
}
