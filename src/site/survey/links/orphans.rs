//! Listed pages that no path of links leads to from the home page.

use crate::pages::{LinkCounts, Orphans, PageRecord, Survey};
use crate::site::survey::graph::{HOME, LinkGraph};
use crate::source::quote;

/// With fewer orphans than this, they may all be real.
const FEWEST_FOR_A_SCRIPTED_MENU: usize = 5;

/// Fails with the reason why the pages that seem to be orphans may not be.
pub fn orphans(
    graph: &LinkGraph,
    survey: &Survey,
    counts: &[LinkCounts],
) -> Result<Orphans, String> {
    let (mut orphans, mut reached) = (Orphans::default(), 0);
    for (node, counts) in graph.nodes.iter().zip(counts) {
        let Some(record) = survey.records.get(&node.key) else { continue };
        if !survey.first_listings.contains_key(&node.key) || record.html().is_none() {
            continue;
        }
        match counts.depth {
            Some(0) => {}
            Some(_) => reached += 1,
            None if survey.is_indexable_html(&graph.url_of(node), record) => {
                _ = orphans.pages.insert(node.key)
            }
            None => {}
        }
    }
    if !orphans.pages.is_empty()
        && let Some(doubt) = doubt(graph, survey, counts)
    {
        return Err(doubt);
    }
    let count = orphans.pages.len();
    orphans.are_nearly_all = count >= FEWEST_FOR_A_SCRIPTED_MENU && count >= 4 * reached;
    Ok(orphans)
}

/// A page on the way from the home page whose links are not known.
fn doubt(graph: &LinkGraph, survey: &Survey, counts: &[LinkCounts]) -> Option<String> {
    let home = graph.node(HOME);
    if survey.is_blocked(&graph.url_of(home)) {
        return Some("robots.txt blocks the home page".into());
    }
    let has_links = |(node, counts): (&crate::site::survey::graph::Node, &LinkCounts)| {
        counts.depth == Some(0)
            && survey.records.get(&node.key).is_some_and(|record| record.html().is_some())
    };
    if !graph.nodes.iter().zip(counts).any(has_links) {
        let error = survey.observation(home.key).and_then(|seen| seen.last().error());
        let cause = error.map_or("it is no page of this site", |error| &error.cause);
        return Some(format!("the home page could not be read: {cause}"));
    }
    let reached = graph.nodes.iter().zip(counts).filter(|(_, counts)| counts.depth.is_some());
    reached.into_iter().find_map(|(node, _)| {
        let cause = why_links_are_unknown(survey.records.get(&node.key)?)?;
        Some(format!("{} may link to them, and {cause}", quote(graph.url_of(node).as_str())))
    })
}

fn why_links_are_unknown(record: &PageRecord) -> Option<&str> {
    match (record.error(), record.html()) {
        // No crawler sees behind a login either.
        (Some(error), _) if !error.is_missing() && error.status != Some(401) => Some(&error.cause),
        (_, Some(html)) if html.is_cut_off => Some("only its first 2 MiB were read"),
        _ => None,
    }
}
