use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::changes::{Changed, Changes, Lastmods};
use super::pages::{Release, ReleasedPage, scan};
use crate::pages::Row;
use crate::value::url::section;
use crate::value::url::{Origins, UrlKey};

/// A change of origin or final slash is reported as one move if this many URLs share it, or half
/// the URLs of a smaller site.
const FEWEST_MOVED: usize = 10;

#[derive(Serialize)]
pub struct Difference<'a> {
    pub summary: Totals,
    pub moves: Vec<Move>,
    pub removed: Vec<Section<'a>>,
    pub added: Vec<Section<'a>>,
    pub changed: &'a [Changed],
    pub lastmod: &'a Lastmods,
    #[serde(skip)]
    pub is_of_map: bool,
}

#[derive(Default, Serialize)]
pub struct Totals {
    pub old: usize,
    pub new: usize,
    /// Neither `added` nor `removed` counts the moved URLs.
    pub added: usize,
    pub removed: usize,
    pub moved: usize,
    pub changed: usize,
    pub broken: usize,
    /// How many pages responded in the old release, and not in the new.
    pub unanswered: usize,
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

/// Compares the old release with the new, one old URL at a time, so that the old release need not
/// be held in full.
#[derive(Default)]
pub struct Comparison {
    old: HashSet<UrlKey>,
    origins: Origins,
    /// For each page of the new release, whether the old release lists it too.
    is_kept: Vec<bool>,
    /// The old URLs that the new release does not list, in their order.
    pub(super) removed: Vec<ReleasedPage>,
    changes: Changes,
    /// Every old URL in order, if the old URLs are to be requested.
    pub(super) to_request: Option<Vec<OldRow>>,
    is_map: bool,
}

pub struct OldRow {
    pub url: Box<str>,
    pub expected: Option<Box<str>>,
    pub is_listed: bool,
}

impl Comparison {
    pub fn new(will_request: bool) -> Self {
        Self { to_request: will_request.then(Vec::new), ..Self::default() }
    }

    /// How many pages could not be compared, because their fingerprints were made by different
    /// methods.
    pub fn uncompared(&self) -> usize {
        self.changes.uncompared
    }

    pub fn is_map(&self) -> bool {
        self.is_map
    }

    pub fn add_old(&mut self, new: &Release, row: Row) {
        let (key, path_start) = scan(row.url, &mut self.origins);
        self.is_kept.resize(new.pages.len(), false);
        if !self.old.insert(key) {
            return;
        }

        if let Some(rows) = &mut self.to_request {
            let expected = row.expected.map(Box::from);
            let is_listed = new.by_key.contains_key(&key);
            rows.push(OldRow { url: row.url.into(), expected, is_listed });
        }
        match new.by_key.get(&key) {
            Some(&index) => {
                self.is_kept[index as usize] = true;
                self.changes.compare(&row, &new.pages[index as usize]);
            }
            None => self.removed.push(ReleasedPage::new(Row::of(row.url), path_start)),
        }
    }

    /// The old URLs that are no longer listed, moved ones included, in their order.
    pub fn only_in_old(&self) -> impl Iterator<Item = &str> {
        self.removed.iter().map(ReleasedPage::url)
    }

    /// Completes the comparison. Call it once the whole old release has been read.
    pub fn close(&mut self, is_map: bool) {
        self.is_map = is_map;
        self.changes.close();
    }

    /// The new URLs that the old release did not list, moved ones included, in their order.
    pub fn only_in_new<'a>(&'a self, new: &'a Release) -> impl Iterator<Item = &'a ReleasedPage> {
        new.pages.iter().zip(&self.is_kept).filter(|(_, is_kept)| !**is_kept).map(|(page, _)| page)
    }

    pub fn difference<'a>(&'a self, new: &'a Release, site_path: &str) -> Difference<'a> {
        let mut removed: Vec<_> = self.removed.iter().collect();
        let mut added: Vec<_> = self.only_in_new(new).collect();
        rayon::join(
            || removed.sort_unstable_by_key(|page| page.url()),
            || added.sort_unstable_by_key(|page| page.url()),
        );
        let moves = take_moves(
            &mut removed,
            &mut added,
            FEWEST_MOVED.min(self.old.len().div_ceil(2)).max(2),
        );
        // A map names only the URLs that move, so it cannot tell which are new.
        added.retain(|_| !self.is_map);
        let moved = moves.iter().map(|change| change.count).sum();
        Difference {
            is_of_map: self.is_map,
            summary: Totals {
                old: self.old.len(),
                new: new.pages.len(),
                added: added.len(),
                removed: removed.len(),
                moved,
                changed: self.changes.pages.len(),
                broken: self.changes.pages.iter().filter(|page| page.broken).count(),
                unanswered: self.changes.unanswered,
            },
            moves,
            removed: by_section(&removed, site_path),
            added: by_section(&added, site_path),
            changed: &self.changes.pages,
            lastmod: &self.changes.lastmods,
        }
    }
}

/// Takes out the pairs of a removed and an added URL that differ only in origin or final slash, if
/// at least `fewest` pairs differ in the same way.
fn take_moves<'a>(
    removed: &mut Vec<&'a ReleasedPage>,
    added: &mut Vec<&'a ReleasedPage>,
    fewest: usize,
) -> Vec<Move> {
    let mut arrivals: HashMap<u64, u32> =
        added.iter().map(|page| page.move_key()).zip(0..).collect();
    let mut pairs: BTreeMap<_, Vec<[u32; 2]>> = BTreeMap::new();
    for (index, old) in (0..).zip(&*removed) {
        let Some(arrival) = arrivals.remove(&old.move_key()) else { continue };
        let new = added[arrival as usize];
        let slash = match (old.has_slash(), new.has_slash()) {
            (false, true) => Some("added"),
            (true, false) => Some("removed"),
            _ => None,
        };
        pairs.entry((old.origin(), new.origin(), slash)).or_default().push([index, arrival]);
    }
    pairs.retain(|_, pairs| pairs.len() >= fewest);
    for (side, pages) in [removed, added].into_iter().enumerate() {
        let mut stays = vec![true; pages.len()];
        pairs.values().flatten().for_each(|pair| stays[pair[side] as usize] = false);
        let mut stays = stays.into_iter();
        pages.retain(|_| stays.next() == Some(true));
    }
    pairs
        .into_iter()
        .map(|((from, to, slash), pairs)| Move {
            from: from.into(),
            to: to.into(),
            slash,
            count: pairs.len(),
        })
        .collect()
}

/// The largest section first.
fn by_section<'a>(pages: &[&'a ReleasedPage], site_path: &str) -> Vec<Section<'a>> {
    let mut sections: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    pages.iter().for_each(|page| {
        sections.entry(section(page.url(), site_path)).or_default().push(page.url())
    });
    let mut sections: Vec<_> =
        sections.into_iter().map(|(section, urls)| Section { section, urls }).collect();
    sections.sort_by_key(|section| std::cmp::Reverse(section.urls.len()));
    sections
}
