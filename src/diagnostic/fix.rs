use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::source::Span;

/// How sure a repair is. Asking for unsafe ones brings the safe ones too.
///
/// ```
/// # use sitemaplint::*;
/// let site = Site::from_bytes("sitemap.txt", b"https://www.example.com/#top");
/// assert_eq!(site.fix(&Settings::default(), Safety::Safe).len(), 0);
/// assert_eq!(site.fix(&Settings::default(), Safety::Unsafe).len(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[non_exhaustive]
#[serde(rename_all = "lowercase")]
pub enum Safety {
    /// The meaning is certain.
    Safe,
    /// The repair is likely, but changes what the sitemap says.
    Unsafe,
}

/// Edits that are applied together or not at all. They are in order and do not overlap.
///
/// ```
/// # use sitemaplint::*;
/// let mut text = String::from("https://www.example.com/a b c");
/// let report = lint_bytes("sitemap.txt", text.as_bytes(), &Settings::default());
/// let fix = report.diagnostics()[0].fix().unwrap();
/// assert_eq!(fix.safety(), Safety::Safe);
/// for edit in fix.edits().iter().rev() {
///     text.replace_range(edit.range(), edit.text());
/// }
/// assert_eq!(text, "https://www.example.com/a%20b%20c");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Fix {
    pub(crate) safety: Safety,
    pub(crate) edits: Box<[Edit]>,
}

impl Fix {
    /// How sure the repair is.
    pub fn safety(&self) -> Safety {
        self.safety
    }

    /// Its edits, in order.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// From the first edit to the last.
    pub(crate) fn extent(&self) -> Span {
        Span::new(self.edits[0].span.start(), self.edits[self.edits.len() - 1].span.end())
    }
}

/// New text for a range of a file. [`Fix`] shows how to apply one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub(crate) span: Span,
    pub(crate) text: Box<str>,
}

impl Edit {
    /// The bytes to replace, counted in the unpacked file.
    pub fn range(&self) -> std::ops::Range<usize> {
        self.span.range()
    }

    /// What takes their place.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn replace(span: Span, text: impl Into<Box<str>>) -> Self {
        Self { span, text: text.into() }
    }

    pub(crate) fn insert(offset: usize, text: impl Into<Box<str>>) -> Self {
        Self::replace(Span::at(offset, 0), text)
    }

    /// Deletes the span, and its line too when nothing else is on it.
    pub(crate) fn remove(source: &str, span: Span) -> Self {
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

    /// The text of `within` after the edits, which must lie inside it, in order, without overlap.
    pub(crate) fn apply<'a>(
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
