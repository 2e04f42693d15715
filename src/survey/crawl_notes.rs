//! Says which links a crawl did not follow, and why.

use itertools::Itertools;

use super::families::{GivenUp, MOST_FRUITLESS};
use super::links::LinkGraph;
use super::yields::belongs_in_sitemap;
use crate::diagnostic::{CoverageLog, Gap};
use crate::model::SkipPatterns;
use crate::model::limits::LINK_BYTES;
use crate::pages::{Skip, Survey};
use crate::source::{count, quote, thousands};
use crate::value::url::{Address, section_span};

/// `requested` is the number of requests for unlisted URLs.
pub fn note(
    survey: &Survey,
    graph: Option<&LinkGraph>,
    requested: usize,
    coverage: &mut CoverageLog,
) {
    let site = survey.address.as_ref().map_or("", Address::as_str);
    if survey.is_cut_short {
        note_limit(survey, site, requested, coverage);
    }
    if survey.is_crawl && survey.home.is_some_and(|home| survey.is_blocked(home)) {
        let reason = "robots.txt blocks the home page, so the crawl could not start there";
        coverage.note(Gap::Links, site, reason);
    }
    note_unread_pages(survey, coverage);
    note_skipped(
        survey,
        graph.is_some_and(|graph| graph.frontier.has_dropped_unrequested),
        coverage,
    );
    let Some(graph) = graph else { return };
    note_families(survey, graph.frontier.families.given_up(), coverage);
    if let [(first, _), ..] = graph.overlong_links[..] {
        let reason = format!(
            "skipped {} of over {} characters once encoded, starting on this page; a `base` counts as one",
            count(graph.overlong_links.iter().map(|(_, links)| links).sum(), "link"),
            thousands(LINK_BYTES)
        );
        coverage.note(Gap::Skipped, survey.pages.url(first).as_str(), &reason);
    }
}

fn note_families(survey: &Survey, families: Vec<GivenUp>, coverage: &mut CoverageLog) {
    if families.is_empty() {
        return;
    }
    // The real pages, and those through which they were found.
    let real = survey
        .pages
        .in_graph()
        .filter(|&(id, _)| survey.is_indexable_html(id) && belongs_in_sitemap(id, survey));
    let needed = real
        .flat_map(|(id, page)| [Some(id), page.links.linked_from])
        .flatten()
        .unique()
        .collect_vec();
    for GivenUp { pattern, example } in families {
        let skip = SkipPatterns::new(&[pattern.into()]);
        let effect =
            match needed.iter().any(|&page| skip.matches(survey.pages.path_and_query(page))) {
                true => "matches them, but would hide real pages too",
                false => "leaves them out from the start",
            };
        let reason = format!(
            "gave up on URLs like this one, since {MOST_FRUITLESS} or more in a row led to no new page; \
             `--skip '{pattern}'` {effect}"
        );
        coverage.note(Gap::Skipped, survey.pages.url(example).as_str(), &reason);
    }
}

fn note_limit(survey: &Survey, site: &str, requested: usize, coverage: &mut CoverageLog) {
    let requested = count(requested, "unlisted URL");
    let largest = largest_group(survey)
        .map(|(pattern, urls)| format!(" ({} of them match `--skip '{pattern}'`)", thousands(urls)))
        .unwrap_or_default();
    if survey.is_crawl {
        let reason = format!(
            "the crawl stopped after {requested}{largest}, so no page is called an orphan; skip \
             what is not worth a request, or raise `--max-pages`"
        );
        coverage.note(Gap::Links, site, &reason);
    } else {
        let reason = format!(
            "links were followed to only {requested}{largest}, so more pages may be missing from \
             the sitemap; `--crawl` follows the rest"
        );
        coverage.note(Gap::Skipped, site, &reason);
    }
}

/// The commonest prefix of the unlisted URLs that were requested, with its count. A prefix is a
/// path up to its `?`, or else a section.
fn largest_group(survey: &Survey) -> Option<(&str, usize)> {
    let site_path = survey.base_path();
    let requested = survey
        .pages
        .in_graph()
        .filter(|&(id, page)| page.record.is_some() && !survey.is_listed(id));
    let starts = requested.filter_map(|(id, _)| {
        let path_and_query = survey.pages.path_and_query(id);
        let end = path_and_query
            .find('?')
            .map(|mark| mark + 1)
            .or_else(|| Some(section_span(path_and_query, site_path)?.end()))?;
        Some(&path_and_query[..end])
    });
    starts.counts().into_iter().max_by_key(|&(start, urls)| (urls, start))
}

fn note_unread_pages(survey: &Survey, coverage: &mut CoverageLog) {
    let mut unread = survey.unread_linked_pages();
    let Some((page, cause)) = unread.next() else { return };
    let others = match unread.count() {
        0 => String::new(),
        others => format!(", and {} more linked pages are unread", thousands(others)),
    };
    let reason = format!("it is linked but not listed, and {cause}{others}");
    let gap = if survey.is_crawl { Gap::Links } else { Gap::Skipped };
    coverage.note(gap, survey.pages.url(page).as_str(), &reason);
}

fn note_skipped(survey: &Survey, are_some_uncounted: bool, coverage: &mut CoverageLog) {
    for (skip, why) in [
        (Skip::Action, "that may sign out, delete or buy, since requests carry --user or --header"),
        (Skip::Robots, "that robots.txt forbids to sitemaplint"),
    ] {
        let skipped =
            survey.pages.iter().filter(|(_, page)| page.skipped == Some(skip)).collect_vec();
        if let Some(&(first, _)) = skipped.first() {
            let at_least = if are_some_uncounted { "at least " } else { "" };
            let links = count(skipped.len(), "link");
            coverage.assume(format!(
                "Skipped {at_least}{links} {why}, such as {}",
                quote(survey.pages.path_and_query(first))
            ));
        }
    }
}
