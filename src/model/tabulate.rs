//! Fills a chunk's table of entries, in one pass while the chunk is still in cache.

use std::ops::Range;
use std::sync::Arc;

use super::entry_table::Link;
use super::{Alternates, Chunk, EntryTable, Kind, ListedUrl, Node};
use crate::value::language::Hreflang;
use crate::value::url::KeySum;

pub fn tabulate(chunk: &Chunk, source: &str) -> EntryTable {
    let mut table = EntryTable {
        listed_urls: Vec::with_capacity(chunk.len()),
        lastmods: Vec::with_capacity(chunk.len()),
        ..EntryTable::default()
    };
    let mut with_hreflang = Vec::new();
    let tops = chunk.tops.iter().map(|top| Node::top(source, chunk, top));
    for entry in tops.filter(|top| top.kind().is_entry()) {
        let has = |kind| u32::from(entry.child(kind).is_some());
        let media = has(Kind::Image) | has(Kind::Video) << 1 | has(Kind::News) << 2;
        table.count += 1;
        table.with_media += usize::from(media != 0);
        table.lastmods.extend(entry.lastmod().and_then(Node::date).map(|date| date.timestamp));
        if let Some(loc) = entry.loc()
            && let Some(key) = loc.key()
        {
            let listed_url = ListedUrl::new(key, loc.value_span(), media);
            table.listed_urls.push(listed_url);
            if entry.child(Kind::Alternate).is_some() {
                with_hreflang.push((listed_url, entry));
            }
        }
    }
    EntryTable { alternates: alternates(&with_hreflang), ..table }
}

fn alternates(entries: &[(ListedUrl, Node)]) -> Arc<[Alternates]> {
    let mut links = Vec::new();
    let mut add = |entry: Node| {
        let start = links.len();
        let mut has_unreadable = false;
        for link in entry.alternates().map(read_link) {
            has_unreadable |= link.is_none();
            links.extend(link);
        }
        links[start..].sort_unstable();
        (start..links.len(), has_unreadable)
    };
    let ranges: Vec<_> = entries.iter().map(|&(_, entry)| add(entry)).collect();
    let all_links: Arc<[Link]> = links.into();
    let describe =
        |(&(page, entry), (link_range, has_unreadable)): (&(ListedUrl, Node), (Range<_>, _))| {
            let targets =
                all_links[link_range.clone()].chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0);
            let has_self_link = targets.clone().any(|target| target == page.key);
            Alternates {
                page,
                targets: targets.fold(KeySum::default(), KeySum::plus),
                has_unreadable,
                alias: if has_self_link {
                    None
                } else {
                    entry.near_self_link().and_then(Node::key)
                },
                all_links: all_links.clone(),
                link_range: link_range.start as u32..link_range.end as u32,
            }
        };
    entries.iter().zip(ranges).map(describe).collect()
}

fn read_link(link: Node) -> Option<Link> {
    let href = link.child(Kind::Href)?;
    let is_default = link.child(Kind::Hreflang).and_then(Node::hreflang) == Some(Hreflang::Default);
    Some((href.key()?, if is_default { None } else { Some(href.content_span()) }))
}
