//! A run as a document of its own, with a map from its offsets back to the user's file.

use roxmltree::{Error, ParsingOptions};

use super::root::Frame;
use crate::diagnostic::Edit;
use crate::model::{Namespace, limits};
use crate::source::{Span, lines};

/// Bound to each prefix that the file forgot and that has no usual meaning.
pub const UNBOUND_URI: &str = "urn:sitemaplint:unbound";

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
            ParsingOptions { nodes_limit: 2 * limits::NODES_IN_RUN as u32, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(&self.text, options)?;
        let has_one_root = document.root_element().children().nth(1).is_none();
        if has_one_root { Ok(document) } else { Err(Error::UnclosedRootNode) }
    }

    /// The offset in the file. One inside a mend goes to the start of what was mended.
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

    /// Where in the file an error lies. roxmltree gives a row and a column in characters.
    pub fn locate(&self, error: &Error) -> usize {
        let position = error.pos();
        let rows = self.text.replace('\r', " ");
        let row = lines(&rows).nth(position.row as usize - 1).unwrap_or_default();
        let column = row.of(&rows).char_indices().nth(position.col as usize - 1);
        self.origin(column.map_or(row.end(), |(offset, _)| row.start() + offset))
    }
}

/// A start tag that binds the forgotten prefixes to what they usually mean.
pub fn outer_tag(unbound: &[&str]) -> String {
    use itertools::Itertools;
    let declare = |prefix: &&str| {
        format!(
            " xmlns:{prefix}=\"{}\"",
            Namespace::with_prefix(prefix).map_or(UNBOUND_URI, Namespace::uri)
        )
    };
    format!("<w{}>", unbound.iter().unique().map(declare).join(""))
}

/// roxmltree's own words may hold raw control characters.
pub fn describe(error: &Error) -> &'static str {
    match error {
        Error::DuplicatedAttribute(..) => "an attribute is given twice",
        Error::DuplicatedNamespace(..) => "a namespace prefix is declared twice",
        Error::UnknownNamespace(..) => "a namespace prefix is not declared",
        Error::InvalidXmlPrefixUri(_)
        | Error::UnexpectedXmlUri(_)
        | Error::UnexpectedXmlnsUri(_)
        | Error::InvalidElementNamePrefix(_) => "`xml`, `xmlns` and their namespaces are reserved",
        Error::InvalidName(_) => "a name holds a character that XML does not allow",
        Error::NonXmlChar(..) => "markup holds a control character",
        Error::InvalidChar2("a whitespace", ..) => {
            "a name must be followed, and attributes parted, by a space"
        }
        _ => "this markup is not well-formed XML",
    }
}
