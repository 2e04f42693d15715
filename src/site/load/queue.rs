//! The sitemaps that are still to be read, and limits for a server that generates them endlessly.

use std::collections::VecDeque;

use crate::diagnostic::{CoverageLog, Gap};
use crate::site::discover::{FoundBy, FoundSite};
use crate::source::{FileSpan, Span, count};
use crate::value::date::Date;
use crate::value::url::Address;

const MOST_DEPTH: usize = 4;
const MOST_NESTED_INDEXES: usize = 100;
const MOST_NESTED_SITEMAPS: usize = 2000;

pub struct Queued {
    /// The place's URL for it.
    pub url: Address,
    pub found_by: FoundBy,
    /// The index entry or the line of robots.txt that names it.
    pub named_at: Option<FileSpan>,
    /// The date that an index gives it.
    pub lastmod: Option<(Date, Span)>,
    pub is_named_at_root: bool,
    /// How many indexes lead to it.
    pub depth: usize,
}

pub struct Queue {
    pub waiting: VecDeque<Queued>,
    /// The indexes within indexes so far, and the sitemaps that they name.
    nested_indexes: usize,
    nested_sitemaps: usize,
}

impl Queued {
    /// Whether it is the guess that is only made when nothing else was found.
    pub fn is_last_resort(&self) -> bool {
        self.found_by == FoundBy::UsualName && self.url.has_query()
    }
}

impl Queue {
    pub fn of_seeds(site: &FoundSite) -> Self {
        let queued = |(url, found_by): &(Address, FoundBy)| Queued {
            url: url.clone(),
            found_by: *found_by,
            named_at: None,
            lastmod: None,
            is_named_at_root: false,
            depth: 0,
        };
        let waiting = site.seeds.iter().map(queued).collect();
        Self { waiting, nested_indexes: 0, nested_sitemaps: 0 }
    }

    /// Named sitemaps go ahead of those that were only found by their names.
    pub fn put_first(&mut self, children: Vec<Queued>) {
        children.into_iter().rev().for_each(|child| self.waiting.push_front(child));
    }

    /// Counts an index that a server's index names.
    pub fn count_nested_index(&mut self, sitemaps: usize) {
        self.nested_indexes += 1;
        self.nested_sitemaps += sitemaps;
    }

    /// Whether the sitemaps of the index with this name may be read. If not, that is noted.
    pub fn may_descend(&mut self, name: &str, depth: usize, coverage: &mut CoverageLog) -> bool {
        if self.nested_indexes > MOST_NESTED_INDEXES || self.nested_sitemaps > MOST_NESTED_SITEMAPS
        {
            self.give_up(name, coverage);
            return false;
        }
        if depth == MOST_DEPTH {
            coverage.note(Gap::Unread, name, "the sitemaps that it names are nested too deep");
        }
        depth < MOST_DEPTH
    }

    pub fn give_up(&mut self, name: &str, coverage: &mut CoverageLog) {
        let reason = format!(
            "the indexes seem to go on without end, so the run gave up here, with {} still to read",
            count(self.waiting.len(), "more sitemap")
        );
        coverage.note(Gap::Damaged, name, &reason);
        self.waiting.clear();
    }
}
