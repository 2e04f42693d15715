//! The links of each family that wait for a request, and whether that family still yields new
//! pages.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::family::Family;
use crate::pages::PageId;

/// A family is given up after this many of its URLs in a row have led to no new page.
pub const MOST_FRUITLESS: usize = 20;
/// The same limit, shared by all families of filters and views, since a site may have thousands.
const MOST_FRUITLESS_TOGETHER: usize = 200;
/// The `--skip` pattern that is suggested when those families are given up together.
const ANY_QUERY: &str = "/*?";

#[derive(Clone, Copy)]
pub struct FamilyId(usize);

#[derive(Default)]
pub struct Families {
    ids: HashMap<Family, FamilyId>,
    all: Vec<State>,
    /// The families that have waiting links, in the order of their turns.
    turns: VecDeque<FamilyId>,
    fruitless_together: usize,
    /// How many links were kept, of plain pagination and of the other families.
    kept_of_pagination: usize,
    kept_of_others: usize,
    has_dropped_a_family: bool,
    /// Each list with the pages that its pagination has linked to so far.
    linked: HashMap<u64, HashSet<PageId>>,
}

struct State {
    family: Family,
    /// The last of its URLs that was kept.
    example: PageId,
    waiting: VecDeque<PageId>,
    /// How many of its URLs in a row have led to no new page.
    fruitless: usize,
    has_yielded: bool,
    has_dropped_links: bool,
}

/// A family with links that were not followed.
pub struct GivenUp<'a> {
    pub pattern: &'a str,
    pub example: PageId,
}

impl Families {
    /// Whether another link of this family can be kept. `room` is the most that may wait in one
    /// family.
    pub fn has_room_for(&mut self, family: &Family, room: usize) -> bool {
        let is_full = *self.kept_count_for(family) >= room.saturating_mul(10);
        let Some(&id) = self.ids.get(family) else {
            let is_dropped = is_full || self.is_given_up_with_others(family);
            self.has_dropped_a_family |= is_dropped;
            return !is_dropped;
        };
        let state = &self.all[id.0];
        let is_dropped = is_full || self.is_given_up(state) || state.waiting.len() >= room;
        self.all[id.0].has_dropped_links |= is_dropped;
        !is_dropped
    }

    pub fn add(&mut self, family: Family, page: PageId) {
        *self.kept_count_for(&family) += 1;
        let id = *self.ids.entry(family).or_insert_with_key(|family| {
            self.all.push(State {
                family: family.clone(),
                example: page,
                waiting: VecDeque::new(),
                fruitless: 0,
                has_yielded: false,
                has_dropped_links: false,
            });
            FamilyId(self.all.len() - 1)
        });
        let state = &mut self.all[id.0];
        if state.waiting.is_empty() {
            self.turns.push_back(id);
        }
        state.waiting.push_back(page);
        state.example = page;
    }

    /// The next links to try: from each family, at most as many as it would take to give it up. The
    /// families take turns, so that a large one does not starve the rest.
    pub fn next_sample(&mut self) -> Vec<(FamilyId, PageId)> {
        let mut sample = Vec::new();
        let mut shared_room = MOST_FRUITLESS_TOGETHER.saturating_sub(self.fruitless_together);
        for id in std::mem::take(&mut self.turns) {
            if self.is_given_up(&self.all[id.0]) {
                continue;
            }
            let state = &mut self.all[id.0];
            let mut size = (MOST_FRUITLESS - state.fruitless).min(state.waiting.len());
            if state.family.shares_a_limit() {
                size = size.min(shared_room);
                shared_room -= size;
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

    pub fn get(&self, id: FamilyId) -> &Family {
        &self.all[id.0].family
    }

    /// Notes that a page of this list links to the target, and says whether none did before.
    pub fn is_new_to_list(&mut self, list: u64, target: PageId) -> bool {
        self.linked.entry(list).or_default().insert(target)
    }

    /// Records whether each page of a sample led to a new page. One success resets the count of
    /// fruitless requests for its whole family.
    pub fn judge(&mut self, results: &[(FamilyId, bool)]) {
        for &(id, _) in results {
            self.all[id.0].fruitless += 1;
            self.fruitless_together += usize::from(self.get(id).shares_a_limit());
        }
        for &(id, _) in results.iter().filter(|(_, has_yielded)| *has_yielded) {
            self.all[id.0].fruitless = 0;
            self.all[id.0].has_yielded = true;
            if self.get(id).shares_a_limit() {
                self.fruitless_together = 0;
            }
        }
    }

    /// Whether links were dropped for lack of room from a family that was still yielding pages.
    pub fn has_lost_links(&self) -> bool {
        self.all
            .iter()
            .any(|state| state.has_dropped_links && state.has_yielded && !self.is_given_up(state))
    }

    /// The families with unfollowed links. Those given up together are reported as one.
    pub fn given_up(&self) -> Vec<GivenUp<'_>> {
        let has_links_left = |state: &&State| {
            state.has_dropped_links || (!state.waiting.is_empty() && self.is_given_up(state))
        };
        let (alone, mut together): (Vec<_>, Vec<_>) = self
            .all
            .iter()
            .filter(has_links_left)
            .partition(|state| state.fruitless >= MOST_FRUITLESS);
        if self.has_dropped_a_family {
            together.extend(self.all.iter().rfind(|state| state.family.shares_a_limit()));
        }
        let alone = alone
            .into_iter()
            .map(|state| GivenUp { pattern: &state.family.pattern, example: state.example });
        let together =
            together.first().map(|state| GivenUp { pattern: ANY_QUERY, example: state.example });
        alone.chain(together).collect()
    }

    fn kept_count_for(&mut self, family: &Family) -> &mut usize {
        if family.shares_a_limit() {
            &mut self.kept_of_others
        } else {
            &mut self.kept_of_pagination
        }
    }

    fn is_given_up(&self, state: &State) -> bool {
        state.fruitless >= MOST_FRUITLESS || self.is_given_up_with_others(&state.family)
    }

    fn is_given_up_with_others(&self, family: &Family) -> bool {
        family.shares_a_limit() && self.fruitless_together >= MOST_FRUITLESS_TOGETHER
    }
}
