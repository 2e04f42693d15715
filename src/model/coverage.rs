use itertools::Itertools;

use super::{Anomaly, Document, FaultKind, FileFormat, Kind, Node, Syntax, limits};
use crate::value::url::Url;

/// How much of a file was read. It depends on no rule, and each reason is a clause about the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Whole,
    Partial(&'static str),
    Unread(&'static str),
}

impl Document<'_> {
    pub fn coverage(&self) -> Coverage {
        if self.format == FileFormat::Robots && self.source.size > limits::ROBOTS_BYTES {
            return Coverage::Partial("crawlers read only its first 500 KiB, and so did we");
        }
        let loss = self.faults.iter().find_map(|fault| {
            Some(match fault.kind {
                FaultKind::EmptyFile => "it is empty",
                FaultKind::Unread(reason) => reason,
                FaultKind::Limit(_) => "it is past a limit on what is read",
                FaultKind::BrokenGzip(_) | FaultKind::OtherCompression(_) => "it does not unpack",
                FaultKind::Template => "it is a template, not a finished file",
                ref kind if kind.is_no_sitemap() => "it is not a sitemap",
                FaultKind::Syntax(Syntax::CutOff) => "it is cut off",
                FaultKind::Syntax(Syntax::Unreadable(_)) => {
                    "some of its entries are too broken to read"
                }
                FaultKind::Syntax(Syntax::BeforeRoot)
                    if self.text()[..self.root_span().start()].contains("loc>") =>
                {
                    "it has entries before its start"
                }
                FaultKind::Syntax(Syntax::AfterRoot)
                    if self.text()[fault.span.start()..].contains("loc>") =>
                {
                    "it has entries after its end"
                }
                _ => return None,
            })
        });
        match (self.format, loss) {
            (FileFormat::Unknown, loss) => {
                Coverage::Unread(loss.unwrap_or("it is not readable as a sitemap"))
            }
            (_, Some(loss)) => Coverage::Partial(loss),
            (_, None) if self.has_entry_with_several_urls() => Coverage::Partial(
                "one of its entries has several URLs, and only the first was read",
            ),
            (_, None) if self.is_index_of_pages() => {
                Coverage::Partial("it lists pages where sitemaps belong")
            }
            (_, None) => Coverage::Whole,
        }
    }

    /// Whether no URL of an index could be a sitemap's, and one is plainly a page's.
    pub fn is_index_of_pages(&self) -> bool {
        let urls = || self.locs().filter_map(Node::url);
        let is_page =
            |url: Url| matches!(url.after_origin(), "" | "/") || url.has_extension("html htm");
        let may_be_sitemap = |url: Url| {
            let path_and_query = url.after_origin().to_ascii_lowercase();
            ["map", "xml", "feed", "rss", "atom", ".txt", ".gz", "?"]
                .iter()
                .any(|sign| path_and_query.contains(sign))
        };
        self.format == FileFormat::Index && !urls().any(may_be_sitemap) && urls().any(is_page)
    }

    fn has_entry_with_several_urls(&self) -> bool {
        let odd_chunks = self.chunks.iter().filter(|chunk| chunk.summary.has(Anomaly::OddChildren));
        odd_chunks.flat_map(|chunk| self.entries_of(chunk)).any(|entry| {
            let locs = entry
                .children()
                .filter(|child| matches!(child.kind(), Kind::Loc | Kind::SitemapLoc));
            !locs.filter_map(Node::value).all_equal()
        })
    }
}
