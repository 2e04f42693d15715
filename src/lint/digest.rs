//! The summary of a file that later stages use, once its tree has been dropped.

use std::sync::Arc;

use itertools::Itertools;

use crate::diagnostic::Report;
use crate::model::{Alternates, Chunk, File, FileFormat, Kind, ListedUrl, Node};
use crate::source::{FileId, Span};
use crate::value::date::DAY;

pub struct Digest {
    pub file: FileId,
    pub format: FileFormat,
    pub root: Span,
    pub pages: Vec<ListedUrl>,
    /// The hreflang links of the `pages` that have any, in the same order, with one slice for each
    /// chunk.
    alternates: Vec<Arc<[Alternates]>>,
    /// Whether the file is meant to repeat pages of the main sitemap, as a feed or an image sitemap
    /// is.
    pub repeats_on_purpose: bool,
    /// Whether its name says that it is for images, videos or news.
    pub is_named_for_media: bool,
    /// Whether we found the file by searching for or guessing its name, rather than by being told
    /// of it.
    pub is_found_by_name: bool,
    /// Whether every `priority` in it is 1.0. `None` when it has none.
    pub has_only_top_priority: Option<bool>,
    /// The latest `lastmod`, in seconds since 1970.
    pub newest: Option<(i64, Span)>,
    /// How many pages fall under each of `Report::AGES`.
    pub ages: Ages,
    /// Its size, unpacked.
    pub bytes: usize,
}

type Ages = [usize; Report::AGES.len()];

impl Digest {
    pub fn of(file: &File, is_found_by_name: bool) -> Self {
        let document = file.document;
        let format = file.document.format;
        let chunks = if format.lists_pages() { &document.chunks[..] } else { &[] };
        let tables = || chunks.iter().map(|chunk| &chunk.entries);
        let name = file.context.file_name();
        let is_named_for_media = ["image", "video", "news"].iter().any(|kind| name.contains(kind));
        Self {
            file: file.context.id.clone(),
            format,
            root: document.root_span(),
            pages: tables().map(|table| &table.listed_urls[..]).collect_vec().concat(),
            alternates: tables()
                .map(|table| table.alternates.clone())
                .filter(|alternates| !alternates.is_empty())
                .collect(),
            repeats_on_purpose: format.is_feed()
                || format == FileFormat::List
                || name.contains("baidu")
                || name.split(['_', '-', '.']).any(|word| matches!(word, "recent" | "latest"))
                || (format == FileFormat::Text && is_found_by_name)
                || document.all(Kind::News).next().is_some()
                || tables().all(|table| table.with_media == table.count)
                || (is_named_for_media && tables().any(|table| table.with_media > 0)),
            is_named_for_media,
            is_found_by_name,
            has_only_top_priority: has_only_top_priority(file),
            newest: newest(chunks, file),
            ages: ages(chunks, file.context.policy.now),
            bytes: document.source.size,
        }
    }

    /// Only what it says of the file as a whole.
    pub fn without_urls(self) -> Self {
        Self { pages: Vec::new(), alternates: Vec::new(), ..self }
    }

    /// How many entries for pages it has, with or without a URL that can be read.
    pub fn urls(&self) -> usize {
        self.ages.iter().sum()
    }

    pub fn alternates(&self) -> impl Iterator<Item = &Alternates> {
        self.alternates.iter().flat_map(|of_chunk| of_chunk.iter())
    }

    pub fn alternates_of(&self, page: &ListedUrl) -> Option<&Alternates> {
        let after =
            self.alternates.partition_point(|of_chunk| of_chunk[0].page.span() <= page.span());
        let of_chunk = &self.alternates[after.checked_sub(1)?];
        Some(
            &of_chunk[of_chunk
                .binary_search_by_key(&page.span(), |alternates| alternates.page.span())
                .ok()?],
        )
    }
}

fn has_only_top_priority(file: &File) -> Option<bool> {
    let mut priorities = file.document.all(Kind::Priority).filter_map(Node::decimal).peekable();
    priorities.peek()?;
    Some(priorities.all(|priority| priority.is_within(1, 1)))
}

/// The latest `lastmod` that is not in the future. Of several equal dates, the last in the file
/// wins.
fn newest(chunks: &[Chunk], file: &File) -> Option<(i64, Span)> {
    let latest_in = |chunk: &Chunk| {
        chunk
            .entries
            .lastmods
            .iter()
            .copied()
            .filter(|&timestamp| timestamp <= file.context.policy.now)
            .max()
    };
    let chunk = chunks.iter().max_by_key(|chunk| latest_in(chunk))?;
    let latest = latest_in(chunk)?;
    let lastmods = file.document.entries_of(chunk).filter_map(Node::lastmod);
    let last =
        lastmods.filter(|node| node.date().is_some_and(|date| date.timestamp == latest)).last()?;
    Some((latest, last.content_span()))
}

fn ages(chunks: &[Chunk], now: i64) -> Ages {
    let mut ages = Ages::default();
    for table in chunks.iter().map(|chunk| &chunk.entries) {
        ages[Report::AGES.len() - 1] += table.count - table.lastmods.len();
        for lastmod in &table.lastmods {
            let age = (now - lastmod) / DAY;
            ages[Report::AGES.iter().filter(|(_, days)| age >= *days).count()] += 1;
        }
    }
    ages
}
