use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Safety {
    /// The meaning is certain.
    Safe,
    /// The repair is likely, but changes what the sitemap says.
    Unsafe,
}

/// Edits, in order and apart from each other, that are applied together or not at all.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Fix {
    pub safety: Safety,
    pub edits: Box<[Edit]>,
}

impl Fix {
    /// From the first edit to the last.
    pub fn extent(&self) -> Span {
        Span::new(self.edits[0].span.start(), self.edits[self.edits.len() - 1].span.end())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: Box<str>,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<Box<str>>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<Box<str>>) -> Self {
        Self::replace(Span::at(offset, 0), text)
    }

    /// Deletes the span, and its line too when nothing else is on it.
    pub fn remove(source: &str, span: Span) -> Self {
        let before = source[..span.start()].trim_end_matches([' ', '\t']);
        let after = source[span.end()..].trim_start_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
        match after.strip_prefix("\r\n").or_else(|| after.strip_prefix(['\n', '\r'])) {
            Some(rest) if starts_line => {
                Self::replace(Span::new(before.len(), source.len() - rest.len()), "")
            }
            _ => Self::replace(span, ""),
        }
    }

    /// The text of `within` after edits that lie inside it, in order and apart.
    pub fn apply<'a>(
        edits: impl IntoIterator<Item = &'a Self>,
        source: &str,
        within: Span,
    ) -> String {
        let mut edited = String::with_capacity(within.len());
        let mut copied = within.start();
        for edit in edits {
            edited.push_str(&source[copied..edit.span.start()]);
            edited.push_str(&edit.text);
            copied = edit.span.end();
        }
        edited + &source[copied..within.end()]
    }
}

impl Serialize for Edit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut edit = serializer.serialize_struct("Edit", 3)?;
        edit.serialize_field("offset", &self.span.start())?;
        edit.serialize_field("length", &self.span.len())?;
        edit.serialize_field("text", &self.text)?;
        edit.end()
    }
}
