//! Compares a site's files with each other, to find what no file shows by itself: repeated URLs,
//! faults in indexes, and hreflang links that have no return link.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rayon::prelude::*;

use super::Digest;
use crate::diagnostic::Subject;
use crate::model::{Alternates, Fact, FactKind, Facts, FileFormat, ListedUrl};
use crate::source::{FileId, FileSpan, Span};
use crate::value::date::Date;
use crate::value::url::{self, KeySum, UrlKey};

/// How many entries with the same URL are searched. The bound keeps the work linear, and a URL
/// that is listed more often is a fault in itself.
const MOST_ROWS_PER_URL: usize = 16;

/// An index entry or a robots.txt line that led to a file.
pub struct Mention {
    pub from: FileSpan,
    pub to: FileId,
    pub lastmod: Option<(Date, Span)>,
}

/// Every URL that the site's files list, sorted so that the rows of one URL are adjacent.
struct UrlTable<'a> {
    digests: &'a [&'a Digest],
    rows: Vec<Row>,
}

/// One entry of one file. Rows sort by their fields, in the order written here.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    key: UrlKey,
    /// An index into `UrlTable::digests`.
    file: u32,
    /// An index into that digest's `pages`.
    page: u32,
}

/// `needs_unlisted` says whether to add a fact for each hreflang target that no sitemap lists.
pub fn relate(digests: &[&Digest], mentions: &[Mention], needs_unlisted: bool) -> Facts {
    let mut facts = Facts::default();
    let mentioned: HashSet<_> = mentions.iter().map(|mention| &mention.to).collect();
    add_index_facts(digests, mentions, &mut facts);
    add_unnamed_shards(digests, &mentioned, &mut facts);
    add_priority_facts(digests, &mut facts);

    // The table is costly, so it is built only if it may show something.
    let suspect_sets = suspect_hreflang_sets(digests);
    let has_several_files = digests.iter().filter(|digest| !digest.pages.is_empty()).count() > 1;
    if suspect_sets.is_empty() && !(has_several_files && has_repeats(digests)) {
        return facts;
    }
    let table = UrlTable::new(digests);
    table.add_repeats(&mut facts);
    for digest in digests {
        if digest.is_found_by_name && !mentioned.contains(&digest.file) {
            fold_repeats_into_copy(digest, facts.of_mut(&digest.file));
        }
    }
    fold_files_with_same_urls(digests, &mut facts);
    if !suspect_sets.is_empty() {
        add_one_way_links(&table, &suspect_sets, needs_unlisted, &mut facts);
    }
    facts
}

/// Whether any URL is listed twice. This takes a fraction of the time and memory of a `UrlTable`.
fn has_repeats(digests: &[&Digest]) -> bool {
    let keys = digests.iter().flat_map(|digest| &digest.pages).map(|page| page.key);
    url::has_repeats(keys, digests.iter().map(|digest| digest.pages.len()).sum())
}

fn add_index_facts(digests: &[&Digest], mentions: &[Mention], facts: &mut Facts) {
    let by_file: HashMap<_, _> = digests.iter().map(|digest| (&digest.file, digest)).collect();
    for mention in mentions {
        let parent = &mention.from.file;
        if by_file[parent].format == FileFormat::Index {
            facts.of_mut(parent).extend(fact_about_child(mention, by_file[&mention.to]));
        }
    }
    let indexes = digests.iter().filter(|digest| digest.format == FileFormat::Index).collect_vec();
    if let [first, _, ..] = indexes[..] {
        facts.add(&first.file, FactKind::IndexCount(indexes.len()).at(Span::FILE));
    }
}

/// Notes when every `priority` of the site is 1.0. One file cannot show that, since a generator may
/// write a file for each priority, as MediaWiki does.
fn add_priority_facts(digests: &[&Digest], facts: &mut Facts) {
    if digests.iter().all(|digest| digest.has_only_top_priority != Some(false)) {
        for digest in digests.iter().filter(|digest| digest.has_only_top_priority.is_some()) {
            facts.add(&digest.file, FactKind::NoLowerPriority.at(Span::FILE));
        }
    }
}

fn add_one_way_links(
    table: &UrlTable,
    suspect_sets: &HashSet<KeySum>,
    needs_unlisted: bool,
    facts: &mut Facts,
) {
    for digest in table.digests {
        let suspects =
            digest.alternates().filter(|entry| suspect_sets.contains(&entry.targets)).collect_vec();
        facts.of_mut(&digest.file).par_extend(
            suspects.par_iter().flat_map_iter(|entry| table.one_way_links(entry, needs_unlisted)),
        );
    }
    // Tell each fact how many pages in all get no return link from its target.
    let counts_by_target = facts.all_mut().filter_map(|fact| match &mut fact.kind {
        FactKind::NoReturnLink { target, linking_pages } => Some((target.clone(), linking_pages)),
        _ => None,
    });
    for counts in counts_by_target.into_group_map().into_values() {
        let total = counts.len();
        counts.into_iter().for_each(|count| *count = total);
    }
}

/// The sets of hreflang targets in which a return link may be missing.
///
/// If pages A, B and C each link to the set {A, B, C}, every link has its return link and none
/// needs looking up. A set is suspect unless the pages that link to it are exactly its members.
fn suspect_hreflang_sets(digests: &[&Digest]) -> HashSet<KeySum> {
    let mut pages_by_targets = HashMap::<KeySum, KeySum>::default();
    for alternates in digests.iter().flat_map(|digest| digest.alternates()) {
        let pages = pages_by_targets.entry(alternates.targets).or_default();
        *pages = pages.plus(alternates.page.key);
    }
    pages_by_targets.retain(|targets, pages| targets != pages);
    pages_by_targets.into_keys().collect()
}

/// Notes numbered files, such as `sitemap-2.xml`, that no index or robots.txt names.
fn add_unnamed_shards(digests: &[&Digest], mentioned: &HashSet<&FileId>, facts: &mut Facts) {
    let (named, others): (Vec<&Digest>, Vec<&Digest>) =
        digests.iter().partition(|digest| mentioned.contains(&digest.file));
    // In reverse, so that the map keeps the first file of each series.
    let first_named: HashMap<_, _> =
        named.into_iter().rev().filter_map(|digest| Some((series_of(digest)?, digest))).collect();
    let unnamed = others.into_iter().filter(|digest| digest.is_found_by_name);
    let has_index = digests.iter().any(|digest| digest.format == FileFormat::Index);
    for (series, shards) in
        unnamed.filter_map(|digest| Some((series_of(digest)?, digest))).into_group_map()
    {
        if let Some(sibling) = first_named.get(&series) {
            let fact = FactKind::UnnamedShard(sibling.file.at(sibling.root)).at(Span::FILE);
            shards.iter().for_each(|shard| facts.add(&shard.file, fact.clone()));
        } else if shards.len() > 1 && !has_index {
            facts.add(&shards[0].file, FactKind::UnindexedShards(shards.len()).at(Span::FILE));
        }
    }
}

/// The file's path with the numbers in its name masked, which the shards of one sitemap share.
/// `None` when the name has no number.
fn series_of(digest: &Digest) -> Option<Cow<'_, str>> {
    let masked = Subject::File(digest.file.path().trim_end_matches(".gz")).key();
    masked.contains('#').then_some(masked)
}

/// If earlier files list most of this file's URLs, replaces those repeats with one `CopyOf`.
fn fold_repeats_into_copy(digest: &Digest, facts: &mut Vec<Fact>) {
    let original = |fact: &Fact| {
        if let FactKind::ListedEarlier(entry) = &fact.kind { Some(entry.clone()) } else { None }
    };
    let repeats = facts.iter().filter_map(original).count();
    if repeats > 1
        && repeats * 2 > digest.pages.len()
        && let Some(first) = facts.iter().find_map(original)
    {
        facts.retain(|fact| original(fact).is_none());
        facts.push(FactKind::CopyOf(first).at(Span::FILE));
    }
}

/// Where several files list the same URLs, replaces the repeats with one fact on the first copy.
fn fold_files_with_same_urls(digests: &[&Digest], facts: &mut Facts) {
    let is_repeat = |fact: &Fact| matches!(fact.kind, FactKind::ListedEarlier(_));
    let urls_of = |digest: &&&Digest| {
        digest.pages.iter().map(|page| page.key).fold(KeySum::default(), KeySum::plus)
    };
    let by_urls = digests.iter().filter(|digest| digest.pages.len() > 1).into_group_map_by(urls_of);
    for files in by_urls.values() {
        let (copies, others): (Vec<&&Digest>, Vec<_>) =
            files.iter().partition(|digest| facts.of(&digest.file).iter().any(is_repeat));
        let Some((first, original)) = copies.first().zip(others.first()) else { continue };
        copies.iter().for_each(|copy| facts.of_mut(&copy.file).retain(|fact| !is_repeat(fact)));
        let fact = FactKind::SameUrls { original: original.file.clone(), copies: copies.len() };
        facts.add(&first.file, fact.at(Span::FILE));
    }
}

/// What is wrong with an index's entry, given the file that it names.
fn fact_about_child(mention: &Mention, child: &Digest) -> Option<Fact> {
    if mention.from.file == mention.to {
        return Some(FactKind::ListsItself.at(mention.from.span));
    }
    if child.format == FileFormat::Index {
        return Some(FactKind::ChildIsIndex(child.file.at(child.root)).at(mention.from.span));
    }
    let (lastmod, lastmod_span) = mention.lastmod?;
    let (newest, newest_span) = child.newest?;
    (lastmod.latest() < newest)
        .then(|| FactKind::ChildIsNewer(child.file.at(newest_span)).at(lastmod_span))
}

impl<'a> UrlTable<'a> {
    fn new(digests: &'a [&Digest]) -> Self {
        let mut rows: Vec<Row> =
            Vec::with_capacity(digests.iter().map(|digest| digest.pages.len()).sum());
        for (file, digest) in (0..).zip(digests) {
            let pages = (0..).zip(&digest.pages);
            rows.extend(pages.map(|(page, url)| Row { key: url.key, file, page }));
        }
        rows.par_sort_unstable();
        Self { digests, rows }
    }

    fn digest(&self, row: &Row) -> &'a Digest {
        self.digests[row.file as usize]
    }

    fn listed_url(&self, row: &Row) -> &'a ListedUrl {
        &self.digest(row).pages[row.page as usize]
    }

    fn file_span(&self, row: &Row) -> FileSpan {
        self.digest(row).file.at(self.listed_url(row).span())
    }

    /// Notes each URL that an earlier file lists too. A file counts once for a URL, since repeats
    /// within one file are found when that file is checked.
    fn add_repeats(&self, facts: &mut Facts) {
        for same_url in self.rows.chunk_by(|a, b| a.key == b.key).filter(|rows| rows.len() > 1) {
            let first_in_file = same_url.chunk_by(|a, b| a.file == b.file).map(|rows| &rows[0]);
            let rows: Vec<_> = first_in_file.collect();
            for (index, row) in rows.iter().enumerate() {
                if let Some(earlier) = rows[..index]
                    .iter()
                    .take(MOST_ROWS_PER_URL)
                    .find(|earlier| self.is_unintended_repeat(earlier, row))
                {
                    let FileSpan { file, span } = self.file_span(row);
                    facts.add(&file, FactKind::ListedEarlier(self.file_span(earlier)).at(span));
                }
            }
        }
    }

    /// Whether it is a mistake that both files list the URL. An image sitemap may repeat a URL of
    /// the main sitemap, but not a URL of another image sitemap.
    fn is_unintended_repeat(&self, earlier: &Row, later: &Row) -> bool {
        let earlier_file = self.digest(earlier);
        let later_file = self.digest(later);
        let media = self.listed_url(earlier).media();
        let are_for_same_media = media != 0
            && media == self.listed_url(later).media()
            && earlier_file.is_named_for_media == later_file.is_named_for_media;
        are_for_same_media || !(earlier_file.repeats_on_purpose || later_file.repeats_on_purpose)
    }

    /// Whether the row's entry has an hreflang link to the page of `to`. The link may misspell that
    /// page's URL in the same way as the page's link to itself does.
    fn links_back(&self, row: &Row, to: &Alternates) -> bool {
        let Some(links) = self.digest(row).alternates_of(self.listed_url(row)) else {
            return false;
        };
        links.may_link_to(to.page.key) || to.alias.is_some_and(|alias| links.may_link_to(alias))
    }

    /// A fact for each of an entry's hreflang links whose target does not link back or, with
    /// `needs_unlisted`, is not listed.
    fn one_way_links(&self, from: &Alternates, needs_unlisted: bool) -> impl Iterator<Item = Fact> {
        let mut previous = None;
        from.links().iter().filter_map(move |&(target, href)| {
            let span = href?;
            // A target that is linked under several language codes is reported once.
            if target == from.page.key || previous.replace(target) == Some(target) {
                return None;
            }
            let rows = &self.rows[self.rows.partition_point(|row| row.key < target)..];
            let mut target_rows =
                rows.iter().take_while(|row| row.key == target).take(MOST_ROWS_PER_URL).peekable();
            match target_rows.peek() {
                None => needs_unlisted.then(|| FactKind::AlternateUnlisted.at(span)),
                Some(&first) => {
                    let links_back = target_rows.any(|row| self.links_back(row, from));
                    (!links_back).then(|| {
                        FactKind::NoReturnLink { target: self.file_span(first), linking_pages: 1 }
                            .at(span)
                    })
                }
            }
        })
    }
}
