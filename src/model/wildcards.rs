//! Matches a path against thousands of robots.txt patterns at about the cost of one.
//!
//! A pattern is split at each `*` into literal pieces, which must occur in order. One scan finds
//! the pieces that occur in the path, and only their edges are followed in a trie of the patterns.

use aho_corasick::AhoCorasick;
use foldhash::{HashMap, HashSet};

/// Markers for the start and the end of a path. No normalized path contains them.
const START: &str = "\u{1}";
const END: &str = "\u{2}";

pub(super) struct Wildcards {
    pieces: AhoCorasick,
    /// From a node and a piece to the next node. The root is node 0.
    edges: HashMap<(usize, usize), usize>,
    nodes: Vec<TrieNode>,
}

#[derive(Clone, Copy)]
struct TrieNode {
    /// The lowest index of a pattern that ends at this node.
    first_ending: Option<usize>,
    /// The lowest index of a pattern that reaches this node.
    first_passing: usize,
    is_leaf: bool,
}

impl Wildcards {
    pub fn new<'a>(patterns: impl Iterator<Item = &'a str>) -> Self {
        let node = |first_passing| TrieNode { first_ending: None, first_passing, is_leaf: true };
        let mut pieces = Vec::new();
        let mut numbers = HashMap::<String, usize>::default();
        let mut edges = HashMap::default();
        let mut nodes = vec![node(0)];
        for (index, pattern) in patterns.enumerate() {
            let (inner, end) =
                pattern.strip_suffix('$').map_or((pattern, ""), |inner| (inner, END));
            let mut at = 0;
            for piece in [START, &inner.replace('$', "%24"), end]
                .concat()
                .split('*')
                .filter(|piece| !piece.is_empty())
            {
                let number = *numbers.entry(piece.to_owned()).or_insert_with(|| {
                    pieces.push(piece.to_owned());
                    pieces.len() - 1
                });
                nodes[at].is_leaf = false;
                at = *edges.entry((at, number)).or_insert_with(|| {
                    nodes.push(node(index));
                    nodes.len() - 1
                });
            }
            nodes[at].first_ending.get_or_insert(index);
        }
        Self {
            pieces: AhoCorasick::new(pieces)
                .expect("robots.txt is far too small to exceed its limits"),
            edges,
            nodes,
        }
    }

    /// The lowest index of a pattern that matches.
    pub fn first_match(&self, path: &str) -> Option<usize> {
        let path = [START, &path.replace('*', "%2A").replace('$', "%24"), END].concat();
        let found: Vec<_> = self.pieces.find_overlapping_iter(&path).collect();
        let mut open = vec![(0, 0)];
        let mut reached = HashSet::default();
        let mut best = usize::MAX;
        while let Some((at, offset)) = open.pop() {
            let later = &found[found.partition_point(|piece| piece.end() <= offset)..];
            for piece in later.iter().filter(|piece| piece.start() >= offset) {
                let Some(&next) = self.edges.get(&(at, piece.pattern().as_usize())) else {
                    continue;
                };
                let TrieNode { first_ending, first_passing, is_leaf } = self.nodes[next];
                best = best.min(first_ending.unwrap_or(best));
                // The earliest occurrence leaves the most room for the pieces that follow.
                if !is_leaf && first_passing < best && reached.insert(next) {
                    open.push((next, piece.end()));
                }
            }
        }
        (best != usize::MAX).then_some(best)
    }
}
