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
    /// An earlier file lists this URL too, at the given span.
    ListedEarlier(FileSpan),
    /// `linking_pages` is the number of pages that link to the target and get no return link.
    NoReturnLink {
        target: FileSpan,
        linking_pages: usize,
    },
    AlternateUnlisted,
    ListsItself,
    ChildIsIndex(FileSpan),
    ChildIsNewer(FileSpan),
    /// The sitemap that is named at the span, or else this file itself, could not be read.
    Unreadable {
        error: FetchError,
        /// For a line of robots.txt, the sitemap that it probably means.
        meant: Option<String>,
        /// Whether the server has none of the sitemaps that this file names.
        is_like_all_others: bool,
    },
    Redirected(String),
    /// The survey found that this URL is blocked by a robots.txt which was not loaded with this
    /// file.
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
    /// The server responded with a page to a URL that we made up.
    CatchAll(String),
    BasePath(BasePath),
    StylesheetMissing(FetchError),
    /// A line of a static host's config file, such as `_redirects`, that the host will not accept.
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
    /// This many files are numbered as shards of one sitemap, and no index or robots.txt names any
    /// of them.
    UnindexedShards(usize),
    /// The folder with this name repeats the site that holds it.
    SiteCopy(String),
    /// No index or robots.txt names this file, although the given file of the same series is named.
    UnnamedShard(FileSpan),
    /// No index or robots.txt names this file, and earlier files list most of its URLs. The span is
    /// one such earlier entry.
    CopyOf(FileSpan),
    /// `copies` files list exactly the URLs of `original`, and this file is the first of them.
    SameUrls {
        original: FileId,
        copies: usize,
    },
    /// The site has this many indexes, and this file is the first.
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
    /// The slash after the base path is missing, as in `/docsintro`.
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
