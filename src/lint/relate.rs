//! What only shows when a site's files are laid side by side.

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

/// A page that is listed more often than this is a fault in itself. The bound keeps the search for
/// return links linear.
const MOST_LISTINGS: usize = 16;

/// An index entry or a robots.txt line that led to a file.
pub struct Mention {
    pub from: FileSpan,
    pub to: FileId,
    pub lastmod: Option<(Date, Span)>,
}

/// Every listing of the site, in order of key and then of file.
struct Table<'a> {
    digests: &'a [&'a Digest],
    rows: Vec<(UrlKey, u32, u32)>,
}

pub fn relate(digests: &[&Digest], mentions: &[Mention], needs_unlisted: bool) -> Facts {
    let mut facts = Facts::default();
    let named: HashSet<_> = mentions.iter().map(|mention| &mention.to).collect();
    add_index_facts(digests, mentions, &mut facts);
    add_unnamed_shards(digests, &named, &mut facts);
    add_priority_facts(digests, &mut facts);

    let uneven = uneven_sets(digests);
    let has_several = digests.iter().filter(|digest| !digest.pages.is_empty()).count() > 1;
    if uneven.is_empty() && !(has_several && has_repeats(digests)) {
        return facts;
    }
    let table = Table::new(digests);
    table.add_repeats(&mut facts);
    for digest in digests {
        if digest.is_found_by_name && !named.contains(&digest.file) {
            fold_into_copy(digest, facts.of_mut(&digest.file));
        }
    }
    fold_files_with_same_urls(digests, &mut facts);
    if !uneven.is_empty() {
        add_one_way_links(&table, &uneven, needs_unlisted, &mut facts);
    }
    facts
}

/// This takes a fraction of the time and memory of a `Table`.
fn has_repeats(digests: &[&Digest]) -> bool {
    let keys = digests.iter().flat_map(|digest| &digest.pages).map(|page| page.key);
    url::has_repeats(keys, digests.iter().map(|digest| digest.pages.len()).sum())
}

fn add_index_facts(digests: &[&Digest], mentions: &[Mention], facts: &mut Facts) {
    let by_file: HashMap<_, _> = digests.iter().map(|digest| (&digest.file, digest)).collect();
    for mention in mentions {
        let parent = &mention.from.file;
        if by_file[parent].format == FileFormat::Index {
            facts.of_mut(parent).extend(about_child(mention, by_file[&mention.to]));
        }
    }
    let indexes = digests.iter().filter(|digest| digest.format == FileFormat::Index).collect_vec();
    if let [first, _, ..] = indexes[..] {
        facts.add(&first.file, FactKind::IndexCount(indexes.len()).at(Span::FILE));
    }
}

/// A generator may write one file for each priority, as MediaWiki does.
fn add_priority_facts(digests: &[&Digest], facts: &mut Facts) {
    if digests.iter().all(|digest| digest.has_only_top_priority != Some(false)) {
        for digest in digests.iter().filter(|digest| digest.has_only_top_priority.is_some()) {
            facts.add(&digest.file, FactKind::NoLowerPriority.at(Span::FILE));
        }
    }
}

fn add_one_way_links(
    table: &Table,
    uneven: &HashMap<KeySum, KeySum>,
    needs_unlisted: bool,
    facts: &mut Facts,
) {
    for digest in table.digests {
        let in_doubt =
            digest.alternates().filter(|own| uneven.contains_key(&own.sum)).collect_vec();
        facts.of_mut(&digest.file).par_extend(
            in_doubt.par_iter().flat_map_iter(|own| table.one_way_links(own, needs_unlisted)),
        );
    }
    let one_way = facts.all_mut().filter_map(|fact| match &mut fact.kind {
        FactKind::NoReturnLink { target, senders } => Some((target.clone(), senders)),
        _ => None,
    });
    for senders in one_way.into_group_map().into_values() {
        let total = senders.len();
        senders.into_iter().for_each(|own| *own = total);
    }
}

/// The sets of links that are not carried by exactly the pages that they name. In all others every
/// link has its return link, and none needs looking up.
fn uneven_sets(digests: &[&Digest]) -> HashMap<KeySum, KeySum> {
    let mut carriers = HashMap::<KeySum, KeySum>::default();
    for alternates in digests.iter().flat_map(|digest| digest.alternates()) {
        let sum = carriers.entry(alternates.sum).or_default();
        *sum = sum.plus(alternates.page.key);
    }
    carriers.retain(|named, carriers| named != carriers);
    carriers
}

fn add_unnamed_shards(digests: &[&Digest], named: &HashSet<&FileId>, facts: &mut Facts) {
    let (named, others): (Vec<&Digest>, Vec<&Digest>) =
        digests.iter().partition(|digest| named.contains(&digest.file));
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

/// The file's path with its numbers masked, if it has any.
fn series_of(digest: &Digest) -> Option<Cow<'_, str>> {
    let masked = Subject::File(digest.file.path().trim_end_matches(".gz")).key();
    masked.contains('#').then_some(masked)
}

/// A file that repeats most of its URLs is one fault.
fn fold_into_copy(digest: &Digest, facts: &mut Vec<Fact>) {
    let original = |fact: &Fact| {
        if let FactKind::ListedEarlier(spot) = &fact.kind { Some(spot.clone()) } else { None }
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

/// Files that all list the same URLs are one fault, which the first copy reports.
fn fold_files_with_same_urls(digests: &[&Digest], facts: &mut Facts) {
    let is_repeat = |fact: &Fact| matches!(fact.kind, FactKind::ListedEarlier(_));
    let urls_of = |digest: &&&Digest| {
        digest.pages.iter().map(|page| page.key).fold(KeySum::default(), KeySum::plus)
    };
    let by_urls = digests.iter().filter(|digest| digest.pages.len() > 1).into_group_map_by(urls_of);
    for alike in by_urls.values() {
        let (copies, others): (Vec<&&Digest>, Vec<_>) =
            alike.iter().partition(|digest| facts.of(&digest.file).iter().any(is_repeat));
        let Some((first, original)) = copies.first().zip(others.first()) else { continue };
        copies.iter().for_each(|copy| facts.of_mut(&copy.file).retain(|fact| !is_repeat(fact)));
        let fact = FactKind::SameUrls { original: original.file.clone(), copies: copies.len() };
        facts.add(&first.file, fact.at(Span::FILE));
    }
}

fn about_child(mention: &Mention, child: &Digest) -> Option<Fact> {
    if mention.from.file == mention.to {
        return Some(FactKind::ListsItself.at(mention.from.span));
    }
    if child.format == FileFormat::Index {
        return Some(FactKind::ChildIsIndex(child.file.at(child.root)).at(mention.from.span));
    }
    let ((dated, span), (newest, page)) = mention.lastmod.zip(child.newest)?;
    (dated.latest() < newest).then(|| FactKind::ChildIsNewer(child.file.at(page)).at(span))
}

impl<'a> Table<'a> {
    fn new(digests: &'a [&Digest]) -> Self {
        let mut rows = Vec::with_capacity(digests.iter().map(|digest| digest.pages.len()).sum());
        for (file, digest) in (0..).zip(digests) {
            rows.extend((0..).zip(&digest.pages).map(|(index, page)| (page.key, file, index)));
        }
        rows.par_sort_unstable();
        Self { digests, rows }
    }

    fn listing(&self, &(_, file, index): &(UrlKey, u32, u32)) -> &'a ListedUrl {
        &self.digests[file as usize].pages[index as usize]
    }

    fn spot(&self, row: &(UrlKey, u32, u32)) -> FileSpan {
        self.digests[row.1 as usize].file.at(self.listing(row).span())
    }

    /// Repeats within one file are that file's own affair, so each file counts once for a URL.
    fn add_repeats(&self, facts: &mut Facts) {
        for same_url in self.rows.chunk_by(|a, b| a.0 == b.0).filter(|rows| rows.len() > 1) {
            let per_file = same_url.chunk_by(|a, b| a.1 == b.1).map(|rows| &rows[0]);
            let rows: Vec<_> = per_file.collect();
            for (index, row) in rows.iter().enumerate() {
                if let Some(first) = rows[..index]
                    .iter()
                    .take(MOST_LISTINGS)
                    .find(|first| self.serve_one_purpose([first, row]))
                {
                    let FileSpan { file, span } = self.spot(row);
                    facts.add(&file, FactKind::ListedEarlier(self.spot(first)).at(span));
                }
            }
        }
    }

    /// An image sitemap repeats the main one on purpose, but not another shard of images.
    fn serve_one_purpose(&self, rows: [&(UrlKey, u32, u32); 2]) -> bool {
        let [one, other] = rows.map(|row| &self.digests[row.1 as usize]);
        let [own_media, other_media] = rows.map(|row| self.listing(row).media());
        let are_shards = own_media != 0
            && own_media == other_media
            && one.is_named_for_media == other.is_named_for_media;
        are_shards || !(one.repeats_on_purpose || other.repeats_on_purpose)
    }

    /// Whether the row has a link to the page, or to the way that the page's own link misspells it.
    fn links_back(&self, row: &(UrlKey, u32, u32), to: &Alternates) -> bool {
        let Some(own) = self.digests[row.1 as usize].alternates_of(self.listing(row)) else {
            return false;
        };
        own.may_link_to(to.page.key) || to.alias.is_some_and(|alias| own.may_link_to(alias))
    }

    fn one_way_links(&self, from: &Alternates, needs_unlisted: bool) -> impl Iterator<Item = Fact> {
        let mut previous = None;
        from.links().iter().filter_map(move |&(target, href)| {
            let span = href?;
            // One page under several codes lacks one return link, not several.
            if target == from.page.key || previous.replace(target) == Some(target) {
                return None;
            }
            let rows = &self.rows[self.rows.partition_point(|row| row.0 < target)..];
            let mut listings =
                rows.iter().take_while(|row| row.0 == target).take(MOST_LISTINGS).peekable();
            match listings.peek() {
                None => needs_unlisted.then(|| FactKind::AlternateUnlisted.at(span)),
                Some(&first) => {
                    let links_back = listings.any(|row| self.links_back(row, from));
                    (!links_back).then(|| {
                        FactKind::NoReturnLink { target: self.spot(first), senders: 1 }.at(span)
                    })
                }
            }
        })
    }
}
