//! What reading the rest of a site showed about one file, as data. Rules put it into words.

use std::sync::Arc;

use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Fact {
    pub span: Span,
    pub kind: FactKind,
}

/// A span in any file of the site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    pub path: Arc<str>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum FactKind {
    ListedEarlier(Spot),
    NoReturnLink(Spot),
    AlternateUnlisted,
    ListsItself,
    ChildIsIndex(Spot),
    ChildIsNewer(Spot),
    /// The sitemap named here, or this very file, could not be read.
    Unreadable(Failure),
    Redirected(String),
    Page(Page),
    ThumbnailSize {
        width: usize,
        height: usize,
    },
    UnlistedPage(String),
    IndexCount(usize),
    TooFewUrls {
        listed: usize,
        expected: usize,
    },
    RequiredUrlMissing(String),
}

impl FactKind {
    pub fn at(self, span: Span) -> Fact {
        Fact { span, kind: self }
    }
}

/// Why something could not be read. Each holds the cause, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Missing(String),
    Broken(String),
}

impl Failure {
    pub fn cause(&self) -> &str {
        let (Self::Missing(cause) | Self::Broken(cause)) = self;
        cause
    }
}

/// What is amiss with a listed page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Page {
    Failed(Failure),
    Redirects(String),
    /// With what says so.
    NoIndex(&'static str),
    Canonical(String),
}
