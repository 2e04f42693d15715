use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::Serialize;

use super::Listed;
use crate::value::date::{self, Date};
use crate::value::url::{Key, Origins, Scanned, Url};

/// A change that this many URLs share, or half of a smaller site, is one move.
const FEWEST_MOVED: usize = 10;
/// Fewer dates than this may all change honestly.
const FEWEST_DATES: usize = 10;

#[derive(Default, Serialize)]
pub struct Difference<'a> {
    pub summary: Totals,
    pub moves: Vec<Move>,
    pub removed: Vec<Section<'a>>,
    pub added: Vec<Section<'a>>,
    pub lastmod: Lastmods<'a>,
}

#[derive(Default, Serialize)]
pub struct Totals {
    pub old: usize,
    pub new: usize,
    /// Neither counts the moved URLs.
    pub added: usize,
    pub removed: usize,
    pub moved: usize,
}

#[derive(Serialize)]
pub struct Move {
    pub from: String,
    pub to: String,
    /// "added" or "removed", when the final slash changed.
    pub slash: Option<&'static str>,
    pub count: usize,
}

#[derive(Serialize)]
pub struct Section<'a> {
    pub section: &'a str,
    pub urls: Vec<&'a str>,
}

#[derive(Default, Serialize)]
pub struct Lastmods<'a> {
    /// How many URLs have a date in both releases, and how many of those dates differ.
    pub compared: usize,
    pub changed: usize,
    pub changed_everywhere: bool,
    pub backwards: Vec<Backwards<'a>>,
}

#[derive(Serialize)]
pub struct Backwards<'a> {
    pub url: &'a str,
    pub old: &'a str,
    pub new: &'a str,
}

/// A listed URL, taken apart as far as it can be.
struct Parts<'a> {
    listed: &'a Listed,
    origin: &'a str,
    tail: &'a str,
}

pub fn compare<'a>(old: &'a [Listed], new: &'a [Listed]) -> Difference<'a> {
    let (old, new) = rayon::join(|| by_key(old), || by_key(new));
    let only_in = |one: &HashMap<Key, Parts<'a>>, other: &HashMap<Key, Parts<'a>>| {
        let own = one.iter().filter(|(key, _)| !other.contains_key(key));
        let mut pages: Vec<_> = own.map(|(_, page)| Parts { ..*page }).collect();
        pages.sort_unstable_by_key(|page| &page.listed.url);
        pages
    };
    let (mut removed, mut added) = rayon::join(|| only_in(&old, &new), || only_in(&new, &old));
    let moves =
        take_moves(&mut removed, &mut added, FEWEST_MOVED.min(old.len().div_ceil(2)).max(2));
    let moved = moves.iter().map(|change| change.count).sum();
    Difference {
        summary: Totals {
            old: old.len(),
            new: new.len(),
            added: added.len(),
            removed: removed.len(),
            moved,
        },
        moves,
        removed: by_section(&removed),
        added: by_section(&added),
        lastmod: compare_dates(
            old.iter().filter_map(|(key, page)| Some((page.listed, new.get(key)?.listed))),
        ),
    }
}

fn by_key(list: &[Listed]) -> HashMap<Key, Parts<'_>> {
    let mut origins = Origins::default();
    let mut pages = HashMap::default();
    for listed in list {
        let (key, path_start) = match Scanned::new(&listed.url, &mut origins) {
            Ok(scanned) => (scanned.key(), Url::new(&listed.url, &scanned, &origins).path_start()),
            Err(_) => (xxhash_rust::xxh3::xxh3_64(listed.url.as_bytes()), 0),
        };
        let (origin, tail) = listed.url.split_at(path_start);
        pages.entry(key).or_insert(Parts { listed, origin, tail });
    }
    pages
}

/// Takes out the pairs that differ only in origin or final slash, where enough differ alike.
fn take_moves<'a>(
    removed: &mut Vec<Parts<'a>>,
    added: &mut Vec<Parts<'a>>,
    fewest: usize,
) -> Vec<Move> {
    let mut arrivals: HashMap<_, _> =
        (0..).zip(&*added).map(|(index, page)| (page.without_slash(), index)).collect();
    let mut pairs: BTreeMap<_, Vec<(usize, usize)>> = BTreeMap::new();
    for (index, old) in removed.iter().enumerate() {
        let Some(arrival) = arrivals.remove(&old.without_slash()) else { continue };
        let new: &Parts = &added[arrival];
        let slash = match (old.has_slash(), new.has_slash()) {
            (false, true) => Some("added"),
            (true, false) => Some("removed"),
            _ => None,
        };
        pairs.entry((old.origin, new.origin, slash)).or_default().push((index, arrival));
    }
    pairs.retain(|_, pairs| pairs.len() >= fewest);
    let describe = |(&(from, to, slash), pairs): (&(&str, &str, _), &Vec<_>)| Move {
        from: from.into(),
        to: to.into(),
        slash,
        count: pairs.len(),
    };
    let moves = pairs.iter().map(describe).collect();
    let (left, arrived): (foldhash::HashSet<_>, foldhash::HashSet<_>) =
        pairs.into_values().flatten().unzip();
    for (pages, moved) in [(removed, left), (added, arrived)] {
        let mut indexes = 0..;
        pages.retain(|_| indexes.next().is_some_and(|index| !moved.contains(&index)));
    }
    moves
}

impl<'a> Parts<'a> {
    fn path_and_rest(&self) -> (&'a str, &'a str) {
        self.tail.split_at(self.tail.find(['?', '#']).unwrap_or(self.tail.len()))
    }

    fn has_slash(&self) -> bool {
        self.path_and_rest().0.ends_with('/')
    }

    fn without_slash(&self) -> (&'a str, &'a str) {
        let (path, rest) = self.path_and_rest();
        (path.trim_end_matches('/'), rest)
    }

    /// The first folder of the path, or `/` for a page at the top.
    fn section(&self) -> &'a str {
        let (path, _) = self.without_slash();
        path.match_indices('/').nth(1).map_or("/", |(end, _)| &path[..=end])
    }
}

/// The largest section first.
fn by_section<'a>(pages: &[Parts<'a>]) -> Vec<Section<'a>> {
    let mut sections: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    pages
        .iter()
        .for_each(|page| sections.entry(page.section()).or_default().push(&page.listed.url));
    let mut sections: Vec<_> =
        sections.into_iter().map(|(section, urls)| Section { section, urls }).collect();
    sections.sort_by_key(|section| std::cmp::Reverse(section.urls.len()));
    sections
}

fn compare_dates<'a>(kept: impl Iterator<Item = (&'a Listed, &'a Listed)>) -> Lastmods<'a> {
    let dated = |listed: &'a Listed| {
        let text = listed.lastmod.as_deref()?;
        Some((text, Date::parse(text).ok().or_else(|| date::parse_rfc822(text))?))
    };
    let mut lastmods = Lastmods::default();
    for (old, new) in kept {
        let Some(((old_text, before), (new_text, after))) = dated(old).zip(dated(new)) else {
            continue;
        };
        // A day and a moment within that day do not contradict each other.
        let is_earlier = |one: Date, other: Date| {
            other.timestamp
                > if one.precision == other.precision { one.timestamp } else { one.latest() }
        };
        lastmods.compared += 1;
        lastmods.changed += usize::from(is_earlier(before, after) || is_earlier(after, before));
        if is_earlier(after, before) {
            lastmods.backwards.push(Backwards { url: &new.url, old: old_text, new: new_text });
        }
    }
    lastmods.backwards.sort_unstable_by_key(|backwards| backwards.url);
    lastmods.changed_everywhere =
        lastmods.compared >= FEWEST_DATES && lastmods.changed * 10 >= lastmods.compared * 9;
    lastmods
}
