//! What reading the rest of a site showed about one file, as data. Rules put it into words.

use super::Miss;
use crate::source::{Span, Spot};

#[derive(Clone, Debug)]
pub struct Fact {
    pub span: Span,
    pub kind: FactKind,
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
    Unreadable(Miss),
    Redirected(String),
    UnlistedPage(String),
    IndexCount(usize),
    /// `unread` is the number of sitemaps that were not read whole, and may hold the rest.
    TooFewUrls {
        listed: usize,
        expected: usize,
        unread: usize,
    },
    RequiredUrlMissing {
        url: String,
        unread: usize,
    },
}

impl FactKind {
    pub fn at(self, span: Span) -> Fact {
        Fact { span, kind: self }
    }
}
