//! Finds the rules that match a URL, so that ten thousand rules cost little more than ten.

use aho_corasick::AhoCorasick;
use itertools::Itertools;

use super::pattern::Captures;
use super::rules::{Condition, Request};

/// Each rule is filed under its rarest literal text, and is only tried on URLs that have that text.
pub struct RuleIndex<T> {
    rules: Vec<(Condition, T)>,
    literals: AhoCorasick,
    /// For each of those literals, the indexes of its rules, in order.
    by_literal: Vec<Vec<usize>>,
}

impl<T> RuleIndex<T> {
    pub fn new(rules: Vec<(Condition, T)>) -> Self {
        let uses = rules.iter().flat_map(|(condition, _)| condition.literals()).counts();
        // A rule with no literal is filed under `/`, which every path contains.
        let rarest = |(condition, _): &(Condition, T)| {
            condition.literals().min_by_key(|literal| uses[literal]).unwrap_or_else(|| "/".into())
        };
        let (literals, by_literal): (Vec<_>, _) =
            rules.iter().map(rarest).zip(0..).into_group_map().into_iter().unzip();
        let literals = AhoCorasick::new(literals)
            .expect("a host's file is read only to a limit far below its own");
        Self { rules, literals, by_literal }
    }

    /// The rules that match the request, in their original order.
    pub fn matching<'a>(
        &'a self,
        request: &Request<'a>,
    ) -> impl Iterator<Item = (&'a T, Captures<'a>)> {
        let text = if self.rules.is_empty() { String::new() } else { request.searched_text() };
        let found =
            self.literals.find_overlapping_iter(&text).map(|found| found.pattern()).unique();
        let candidates = found.map(|literal| &self.by_literal[literal.as_usize()]).collect_vec();
        candidates.into_iter().kmerge().filter_map(|&index| {
            let (condition, rule) = &self.rules[index];
            Some((rule, condition.captures(request)?))
        })
    }
}
