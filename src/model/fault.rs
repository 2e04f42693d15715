//! What the parser met, as data. Rules put it into words.

use super::limits::Limit;
use super::{Kind, Namespace};
use crate::source::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub span: Span,
    pub kind: FaultKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaultKind {
    EmptyFile,
    Limit(Limit),
    BrokenGzip(Box<str>),
    OtherCompression(&'static str),
    OtherContent(&'static str),
    NotUtf8,
    Template,
    /// A part of the file was passed over, for this reason. It counts for coverage, and no rule reports it.
    Unread(&'static str),
    /// A key of robots.txt that only some crawlers take for the one that was meant.
    RobotsTypo {
        meant: &'static str,
    },
    /// A `Sitemap:` in the middle of another line of robots.txt.
    GluedSitemapLine,
    /// Plain text with nothing like a URL in it.
    NoUrls,
    BlankLine,
    HtmlPage,
    /// A robots.txt that is a web page.
    RobotsAsHtml,
    /// `data` or `display` in an entry.
    BaiduElement,
    UnknownRoot,
    MissingRoot(Kind),
    LeadingWhitespace,
    Doctype,
    Syntax(Syntax),
    /// The span is the URI of a declaration, or an element's name when there is none.
    WrongNamespace {
        meant: Namespace,
        is_declared: bool,
    },
    UnknownNamespace(Box<str>),
    /// The span is the local name, and `end` is the same in the end tag.
    Misspelled {
        meant: Kind,
        end: Option<Span>,
        is_certain: bool,
    },
    UnknownElement {
        parent: Kind,
    },
    UnknownAttribute {
        parent: Kind,
    },
    NestedMarkup {
        parent: Kind,
    },
    StrayText {
        parent: Kind,
    },
}

/// A way in which the file is not well-formed XML.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Syntax {
    BeforeRoot,
    AfterRoot,
    /// The file ends where the root should, or sooner.
    CutOff,
    /// The span is the first in a value, and `value` is all of that value.
    BareAmpersand {
        value: Span,
    },
    UnknownEntity {
        value: Span,
    },
    IllegalCharacter,
    BareLessThan,
    /// Only comments and instructions come before the declaration.
    LateDeclaration,
    CurlyQuotes {
        closing: Span,
    },
    UnboundPrefix,
    WrongEndTag {
        start: Span,
    },
    MissingSlash,
    StrayEndTag,
    Unclosed,
    Other(&'static str),
    /// A fault that could not be recovered from, so that the entry which holds it is lost.
    Unreadable(&'static str),
}

impl FaultKind {
    /// Whether the file is something else altogether.
    pub fn is_no_sitemap(&self) -> bool {
        matches!(self, Self::HtmlPage | Self::UnknownRoot | Self::NoUrls | Self::OtherContent(_))
    }

    pub fn at(self, span: Span) -> Fault {
        Fault { span, kind: self }
    }
}

impl Syntax {
    pub fn at(self, span: Span) -> Fault {
        FaultKind::Syntax(self).at(span)
    }

    /// Whether the text around it reads as it was meant once it is repaired.
    pub fn is_harmless(&self) -> bool {
        matches!(self, Self::BareAmpersand { .. } | Self::CurlyQuotes { .. } | Self::UnboundPrefix)
    }
}
