//! What reading the rest of a site showed about one file, as data. Rules put it into words.

use foldhash::HashMap;

use super::FetchError;
use crate::source::{FileId, FileSpan, Span, quote};

/// The facts about each file of a site.
#[derive(Default)]
pub struct Facts(HashMap<FileId, Vec<Fact>>);

#[derive(Clone, Debug)]
pub struct Fact {
    pub span: Span,
    pub kind: FactKind,
}

#[derive(Clone, Debug)]
pub enum FactKind {
    ListedEarlier(FileSpan),
    /// `senders` is the number of pages that link to the target in vain.
    NoReturnLink {
        target: FileSpan,
        senders: usize,
    },
    AlternateUnlisted,
    ListsItself,
    ChildIsIndex(FileSpan),
    ChildIsNewer(FileSpan),
    /// The sitemap named here, or this very file, could not be read.
    Unreadable {
        error: FetchError,
        /// For a line of robots.txt, the sitemap that it probably means.
        meant: Option<String>,
        /// Whether the server has none of the sitemaps that this file names.
        is_like_all_others: bool,
    },
    Redirected(String),
    /// A robots.txt that was not loaded with this file, and that the survey found, blocks this URL.
    BlockedWhereServed(String),
    UnlistedPage(String),
    /// An indexable page that no sitemap lists. Only the home page needs no link to it.
    OmittedPage {
        url: String,
        linked_from: Option<String>,
    },
    /// How many of the folder's indexable pages no sitemap lists, and one of them.
    UnlistedShare {
        unlisted: usize,
        built: usize,
        example: String,
    },
    /// The folder with this name holds no page at all.
    NoPages(String),
    /// The relative link on the page `source` nests without end, as the path `example` shows.
    EndlessLink {
        link: String,
        source: String,
        example: String,
    },
    /// A made-up URL answered with a page.
    CatchAll(String),
    BasePath(BasePath),
    StylesheetMissing(FetchError),
    /// A line of a host's own file that the host will not take.
    HostFile(FileSpan, String),
    /// The folder lacks the sitemap named here, going by an address that was only inferred.
    SeemsAbsent {
        cause: String,
        meant: Option<String>,
    },
    /// robots.txt names one of the site's own sitemaps under another origin.
    NamedElsewhere {
        meant: Option<String>,
    },
    /// This many files are numbered alike, and nothing names any.
    UnindexedShards(usize),
    /// The folder with this name repeats the site that holds it.
    SiteCopy(String),
    /// Nothing names this file, though it is numbered like that one, which is named.
    UnnamedShard(FileSpan),
    /// Nothing names this file, and that one lists its URLs too.
    CopyOf(FileSpan),
    /// This file is the first of so many that list the very URLs of that one.
    SameUrls {
        original: FileId,
        copies: usize,
    },
    IndexCount(usize),
    /// No sitemap of the site gives any URL a priority under 1.0.
    NoLowerPriority,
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

/// What a generator did to the path of the site's address, as the pages that exist show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BasePath {
    Dropped,
    Doubled,
    /// It has no slash after it.
    Glued,
}

impl FactKind {
    pub fn unreadable(error: FetchError) -> Self {
        Self::Unreadable { error, meant: None, is_like_all_others: false }
    }

    pub fn at(self, span: Span) -> Fact {
        Fact { span, kind: self }
    }
}

impl Facts {
    pub fn of(&self, file: &FileId) -> &[Fact] {
        self.0.get(file).map_or(&[], Vec::as_slice)
    }

    pub fn of_mut(&mut self, file: &FileId) -> &mut Vec<Fact> {
        self.0.entry(file.clone()).or_default()
    }

    pub fn add(&mut self, file: &FileId, fact: Fact) {
        self.of_mut(file).push(fact);
    }

    pub fn append(&mut self, other: Self) {
        for (file, mut facts) in other.0 {
            self.of_mut(&file).append(&mut facts);
        }
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Fact> {
        self.0.values_mut().flatten()
    }
}

/// The clause that names the sitemap which a line of robots.txt probably means, or nothing.
pub fn remark_on_meant(meant: Option<&str>) -> String {
    meant.map(|url| format!("; the site's sitemap is {}", quote(url))).unwrap_or_default()
}
