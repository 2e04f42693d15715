//! How many clicks each page is from the home page, and how many pages link to it.

use std::collections::VecDeque;

use crate::pages::{LinkCounts, MOST_HOPS, Survey};
use crate::site::survey::graph::{HOME, LinkGraph, Node, Number};
use crate::site::survey::listed::ListedPages;

/// One for each node of the graph.
pub fn link_counts(graph: &LinkGraph, survey: &Survey, listed: &ListedPages) -> Vec<LinkCounts> {
    // Whoever reaches a URL also reaches where it redirects, or the listed page that it spells otherwise.
    let same_page_as = |node: &Node| match node.redirects_to {
        None if !survey.listed.contains(&node.key) => graph.number_of(listed.key_like(&node.tail)?),
        target => target,
    };
    let onward: Vec<_> = graph.nodes.iter().map(same_page_as).collect();
    let with_onward = |number: Number| {
        std::iter::successors(Some(number), |&number| onward[number as usize]).take(MOST_HOPS + 1)
    };

    let mut counts = vec![LinkCounts::default(); graph.nodes.len()];
    let mut last_source = vec![Number::MAX; graph.nodes.len()];
    for (source, node) in (0..).zip(&graph.nodes) {
        with_onward(source).for_each(|itself| last_source[itself as usize] = source);
        for target in node.links.iter().flat_map(|&link| with_onward(link)) {
            if std::mem::replace(&mut last_source[target as usize], source) != source {
                counts[target as usize].inlinks += 1;
            }
        }
    }

    let mut queue = VecDeque::from([(&[HOME][..], 0)]);
    while let Some((links, depth)) = queue.pop_front() {
        for target in links.iter().flat_map(|&link| with_onward(link)) {
            if counts[target as usize].depth.is_none() {
                counts[target as usize].depth = Some(depth);
                queue.push_back((&graph.node(target).links, depth + 1));
            }
        }
    }
    counts
}
