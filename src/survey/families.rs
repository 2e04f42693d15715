//! The links of each family that wait for a request, and whether that family still yields new pages.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::family::Family;
use crate::pages::PageId;

/// A family is given up after this many of its URLs in a row have led to no new page.
pub const MOST_FRUITLESS: usize = 20;
/// The same for all the families together that are no series, of which a site may have thousands.
const MOST_FRUITLESS_VARIANTS: usize = 200;
/// The `--skip` for all of those.
const ANY_QUERY: &str = "/*?";

#[derive(Clone, Copy)]
pub struct FamilyId(usize);

#[derive(Default)]
pub struct Families {
    ids: HashMap<Family, FamilyId>,
    all: Vec<State>,
    /// Those with links that wait.
    turns: VecDeque<FamilyId>,
    fruitless_variants: usize,
    /// How many links were kept, of series and of the others.
    kept_of_series: usize,
    kept_of_variants: usize,
    has_dropped_a_family: bool,
}

struct State {
    family: Family,
    waiting: VecDeque<PageId>,
    fruitless: usize,
    has_yielded: bool,
    has_dropped_links: bool,
    /// For a series, the pages that it has linked to so far.
    linked: HashSet<PageId>,
}

impl Families {
    /// Whether a further link of this family is kept. `room` is how many of one family may be.
    pub fn has_room_for(&mut self, family: &Family, room: usize) -> bool {
        let kept = if family.is_series { self.kept_of_series } else { self.kept_of_variants };
        let is_full = kept >= room.saturating_mul(10);
        let Some(&id) = self.ids.get(family) else {
            let is_dropped = is_full || (!family.is_series && self.are_variants_given_up());
            self.has_dropped_a_family |= is_dropped;
            return !is_dropped;
        };
        let is_dropped = is_full || self.is_given_up(id) || self.all[id.0].waiting.len() >= room;
        self.all[id.0].has_dropped_links |= is_dropped;
        !is_dropped
    }

    pub fn add(&mut self, family: Family, page: PageId) {
        *(if family.is_series { &mut self.kept_of_series } else { &mut self.kept_of_variants }) +=
            1;
        let id = *self.ids.entry(family).or_insert_with_key(|family| {
            self.all.push(State {
                family: family.clone(),
                waiting: VecDeque::new(),
                fruitless: 0,
                has_yielded: false,
                has_dropped_links: false,
                linked: HashSet::default(),
            });
            FamilyId(self.all.len() - 1)
        });
        let waiting = &mut self.all[id.0].waiting;
        if waiting.is_empty() {
            self.turns.push_back(id);
        }
        waiting.push_back(page);
    }

    /// The next links to try: of each family no more than it takes to give that up. The families take
    /// turns, so that a large one does not starve the rest.
    pub fn next_sample(&mut self) -> Vec<(FamilyId, PageId)> {
        let mut sample = Vec::new();
        let mut room_for_variants = MOST_FRUITLESS_VARIANTS.saturating_sub(self.fruitless_variants);
        for id in std::mem::take(&mut self.turns) {
            if self.is_given_up(id) {
                continue;
            }
            let state = &mut self.all[id.0];
            let mut size = (MOST_FRUITLESS - state.fruitless).min(state.waiting.len());
            if !state.family.is_series {
                size = size.min(room_for_variants);
                room_for_variants -= size;
            }
            sample.extend(state.waiting.drain(..size).map(|page| (id, page)));
            match size {
                _ if state.waiting.is_empty() => {}
                0 => self.turns.push_front(id),
                _ => self.turns.push_back(id),
            }
        }
        sample
    }

    pub fn is_series(&self, id: FamilyId) -> bool {
        self.all[id.0].family.is_series
    }

    /// Notes that a page of a series links to this one, and says whether it is the first to.
    pub fn is_new_to_series(&mut self, id: FamilyId, target: PageId) -> bool {
        self.all[id.0].linked.insert(target)
    }

    /// Takes each page of a sample with whether it yielded a new page. One that did speaks for all
    /// of its family.
    pub fn judge(&mut self, results: &[(FamilyId, bool)]) {
        for &(id, _) in results {
            self.all[id.0].fruitless += 1;
            self.fruitless_variants += usize::from(!self.is_series(id));
        }
        for &(id, _) in results.iter().filter(|(_, has_yielded)| *has_yielded) {
            self.all[id.0].fruitless = 0;
            self.all[id.0].has_yielded = true;
            if !self.is_series(id) {
                self.fruitless_variants = 0;
            }
        }
    }

    /// Whether links were dropped for lack of room from a family that was still yielding pages.
    pub fn has_lost_links(&self) -> bool {
        self.states().any(|(id, state)| {
            state.has_dropped_links && state.has_yielded && !self.is_given_up(id)
        })
    }

    /// The `--skip` of each family that was given up with links left.
    pub fn given_up(&self) -> Vec<&str> {
        let are_all_given_up = self.are_variants_given_up();
        let has_links_left = |state: &State| state.has_dropped_links || !state.waiting.is_empty();
        let is_left = |&(id, state): &(FamilyId, &State)| {
            has_links_left(state) && (self.is_given_up(id) || state.waiting.is_empty())
        };
        let (named, others): (Vec<_>, Vec<_>) = self
            .states()
            .filter(is_left)
            .partition(|(_, state)| state.fruitless >= MOST_FRUITLESS || !are_all_given_up);
        let rest = (self.has_dropped_a_family || !others.is_empty()).then_some(ANY_QUERY);
        named.into_iter().map(|(_, state)| &*state.family.pattern).chain(rest).collect()
    }

    fn states(&self) -> impl Iterator<Item = (FamilyId, &State)> {
        (0..).map(FamilyId).zip(&self.all)
    }

    fn is_given_up(&self, id: FamilyId) -> bool {
        self.all[id.0].fruitless >= MOST_FRUITLESS
            || (!self.is_series(id) && self.are_variants_given_up())
    }

    fn are_variants_given_up(&self) -> bool {
        self.fruitless_variants >= MOST_FRUITLESS_VARIANTS
    }
}
