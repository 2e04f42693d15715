//! The faults that the parser found, as data. Rules put them into words.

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
    /// A part of the file was skipped, for this reason. It counts for coverage, and no rule reports
    /// it.
    Unread(&'static str),
    /// A misspelled key in robots.txt, which only some crawlers understand.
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
    /// The span is the local name in the start tag, and `end` is the local name in the end tag.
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
    /// The span is the first bare `&` in a value, and `value` is the whole value.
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

    /// Whether the repair is certain, so that the text around the fault can still be trusted.
    pub fn is_harmless(&self) -> bool {
        matches!(self, Self::BareAmpersand { .. } | Self::CurlyQuotes { .. } | Self::UnboundPrefix)
    }
}
