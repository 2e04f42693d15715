//! Findings that one mistake explains: those of one rule with the same shape of fault.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::{Diagnostic, Severity};

/// These limits bound memory when every fault has its own shape, or every URL its own section.
const MOST_SHAPES: usize = 200;
const MOST_SECTIONS: usize = 1000;

/// What a fault costs the site. It orders the causes of one severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Harm {
    Untidy,
    /// Pages are harder for a search engine to find.
    HidesPages,
    /// Listed pages stay out of the index.
    ExcludesPages,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CauseKey {
    pub rule: &'static str,
    pub severity: Severity,
    pub harm: Harm,
    pub label: &'static str,
    pub shape: u64,
}

#[derive(Clone, Debug)]
pub struct Cause {
    pub key: CauseKey,
    pub count: usize,
    sections: HashMap<Box<str>, Tally>,
    /// The number of findings in the largest section.
    largest_section_count: usize,
    files: Vec<(Arc<str>, usize)>,
    /// The index of a typical diagnostic, once the report is closed.
    pub example: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    count: usize,
    was_largest: bool,
}

/// The causes of a report. `close` sorts them by severity, then harm, then count.
#[derive(Clone, Debug, Default)]
pub struct Causes {
    pub all: Vec<Cause>,
    by_key: HashMap<CauseKey, usize>,
    shapes: HashMap<&'static str, usize>,
    /// The index of the latest cause, which the next finding usually shares.
    last: usize,
}

impl Causes {
    /// Counts a finding. Returns the index of its cause, and whether the finding has made its
    /// section the largest of that cause for the first time.
    pub fn count(
        &mut self,
        key: CauseKey,
        path: &Arc<str>,
        section: Option<&str>,
    ) -> (usize, bool) {
        let index = self.index_of(key);
        let cause = &mut self.all[index];
        cause.count += 1;
        match cause.files.last_mut() {
            Some((last, count)) if Arc::ptr_eq(last, path) => *count += 1,
            _ => cause.files.push((path.clone(), 1)),
        }
        (index, section.is_some_and(|section| cause.count_in(section, 1)))
    }

    fn index_of(&mut self, mut key: CauseKey) -> usize {
        if self.all.get(self.last).is_some_and(|cause| cause.key == key) {
            return self.last;
        }
        if !self.by_key.contains_key(&key)
            && *self.shapes.entry(key.rule).and_modify(|shapes| *shapes += 1).or_default()
                >= MOST_SHAPES
        {
            key.shape = 0;
        }
        let new = || {
            self.all.push(Cause {
                key,
                count: 0,
                sections: HashMap::default(),
                largest_section_count: 0,
                files: Vec::new(),
                example: 0,
            });
            self.all.len() - 1
        };
        self.last = *self.by_key.entry(key).or_insert_with(new);
        self.last
    }

    /// Merges in another report's causes, and updates the cause indexes of its diagnostics.
    pub fn absorb(&mut self, other: Self, diagnostics: &mut [Diagnostic]) {
        let absorb = |other: Cause| {
            let index = self.index_of(other.key);
            let own = &mut self.all[index];
            own.count += other.count;
            own.files.extend(other.files);
            other
                .sections
                .iter()
                .for_each(|(section, tally)| _ = own.count_in(section, tally.count));
            index
        };
        let indexes = other.all.into_iter().map(absorb).collect_vec();
        diagnostics.iter_mut().for_each(|found| found.cause = indexes[found.cause]);
    }

    /// Picks each cause's example and sorts the causes. A cause with no diagnostic left is dropped.
    pub fn close(&mut self, diagnostics: &mut [Diagnostic]) {
        let sections =
            self.all.iter().map(|cause| cause.section().map(|(section, _)| section)).collect_vec();
        let mut examples = vec![None; self.all.len()];
        for (index, found) in diagnostics.iter().enumerate() {
            let rank =
                (found.excerpt.is_some(), found.section() == sections[found.cause], Reverse(index));
            examples[found.cause] = examples[found.cause].max(Some(rank));
        }
        let causes =
            self.all.drain(..).zip(examples).enumerate().filter_map(|(old, (cause, example))| {
                Some((old, Cause { example: example?.2.0, ..cause }))
            });
        let (old, all): (Vec<_>, Vec<_>) = causes
            .sorted_by_key(|(_, cause)| {
                (Reverse((cause.key.severity, cause.key.harm, cause.count)), cause.example)
            })
            .unzip();
        let new: HashMap<_, _> = old.into_iter().zip(0..).collect();
        diagnostics.iter_mut().for_each(|found| found.cause = new[&found.cause]);
        self.by_key = all.iter().map(|cause| cause.key).zip(0..).collect();
        self.all = all;
    }
}

impl Cause {
    /// Returns whether the section has become the largest for the first time.
    fn count_in(&mut self, section: &str, count: usize) -> bool {
        let has_room = self.sections.len() < MOST_SECTIONS;
        let tally = match self.sections.get_mut(section) {
            Some(tally) => tally,
            None if has_room => self.sections.entry(section.into()).or_default(),
            None => return false,
        };
        tally.count += count;
        let is_largest = tally.count > self.largest_section_count;
        self.largest_section_count = self.largest_section_count.max(tally.count);
        is_largest && !std::mem::replace(&mut tally.was_largest, true)
    }

    /// The section that has over half of the findings, with their number.
    pub fn section(&self) -> Option<(&str, usize)> {
        self.sections
            .iter()
            .map(|(section, tally)| (&**section, tally.count))
            .find(|&(_, count)| count * 2 > self.count)
    }

    /// The file that has over half of the findings, with their number.
    pub fn file(&self) -> Option<(&str, usize)> {
        self.by_file().into_iter().find(|&(_, count)| count * 2 > self.count)
    }

    pub fn by_file(&self) -> std::collections::HashMap<&str, usize> {
        self.files.iter().map(|(path, count)| (&**path, *count)).into_grouping_map().sum()
    }
}
