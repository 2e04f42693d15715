//! What became of a site's old URLs, for people.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;

use crate::release::{OldUrl, Outcome};
use crate::source::{clip, count, safe_at_line_start, thousands};

const MOST_SECTIONS: usize = 5;
const MOST_EXAMPLES: usize = 3;
const FEWEST_FOR_ONE_PAGE: usize = 10;

/// What the outcome means, and what to do about it.
fn words(outcome: Outcome) -> (&'static str, &'static str) {
    match outcome {
        Outcome::NotChecked => {
            ("could not be checked", "make them reachable, as the reasons above say")
        }
        Outcome::Loop => ("redirect in a loop", "find the rules that undo each other"),
        Outcome::ToDeadPage => (
            "redirect to a page that is missing or failing",
            "point their redirects at pages that exist",
        ),
        Outcome::ToUnindexablePage => (
            "redirect to a page that cannot be indexed",
            "make those pages indexable, or redirect to ones that are",
        ),
        Outcome::Gone => ("are gone, with no redirect", "redirect each to its successor"),
        Outcome::Retired => ("are gone, as the map says", ""),
        Outcome::WrongTarget => {
            ("end on another page than the map says", "correct their rules, or the map")
        }
        Outcome::Unlisted => {
            ("still answer, and are no longer listed", "list them again, or redirect them")
        }
        Outcome::ToHomePage => (
            "redirect to the home page, which engines may take for a soft 404",
            "redirect each to its own successor",
        ),
        Outcome::ToUnlistedPage => (
            "end on a page that is not listed",
            "list those pages if they are on this site, or redirect to listed ones",
        ),
        Outcome::Temporary => ("redirect only temporarily", "use status 301 or 308"),
        Outcome::Chain => ("take more than one hop", "point each straight at its final URL"),
        Outcome::Redirected => ("take one permanent hop to a listed page", ""),
    }
}

pub fn write(old_urls: &[OldUrl], shows_all: bool, out: &mut dyn Write) -> io::Result<()> {
    let most = |limit| if shows_all { usize::MAX } else { limit };
    for (outcome, sections) in grouped(old_urls) {
        let total = sections.iter().map(Vec::len).sum();
        writeln!(
            out,
            "{} ({}): old URLs that {}",
            outcome.name(),
            thousands(total),
            words(outcome).0
        )?;
        for section in sections.iter().take(most(MOST_SECTIONS)) {
            writeln!(out, "  {} in {}", thousands(section.len()), shown(section[0].section))?;
            for old_url in
                section.iter().take(most(if outcome.needs_no_fix() { 1 } else { MOST_EXAMPLES }))
            {
                let route = old_url
                    .seen
                    .as_ref()
                    .map(|seen| seen.route(old_url.url))
                    .filter(|route| !route.is_empty());
                let way = route
                    .as_deref()
                    .into_iter()
                    .chain(old_url.reason())
                    .map(|words| format!(": {words}"))
                    .join("");
                let way = match (old_url.expected, old_url.suggestion) {
                    (Some(expected), _) if !outcome.needs_no_fix() => {
                        format!("{way}; the map says {expected}")
                    }
                    (None, Some(successor)) => format!("{way}; its successor may be {successor}"),
                    _ => way,
                };
                writeln!(out, "    {}{}", shown(old_url.url), shown(&way))?;
            }
        }
        if let Some(rest @ [_, ..]) = sections.get(most(MOST_SECTIONS)..) {
            writeln!(
                out,
                "  {} in {} (--show-all lists them)",
                thousands(rest.iter().map(Vec::len).sum()),
                count(rest.len(), "other section")
            )?;
        }
        writeln!(out)?;
    }
    write_shared_targets(old_urls, most(MOST_SECTIONS), out)
}

/// Search engines treat many redirects to one page as soft 404s. Redirects to the home page are
/// left out here, since they have their own outcome.
fn write_shared_targets(old_urls: &[OldUrl], most: usize, out: &mut dyn Write) -> io::Result<()> {
    let working = old_urls
        .iter()
        .filter(|old| old.outcome.ends_on_a_page() && old.outcome != Outcome::ToHomePage);
    let targets =
        working.filter_map(|old| old.seen.as_ref()?.target()?.as_str().split(['?', '#']).next());
    let shared = targets.counts().into_iter().filter(|&(_, urls)| urls >= FEWEST_FOR_ONE_PAGE);
    for (target, urls) in
        shared.sorted_by_key(|&(target, urls)| (std::cmp::Reverse(urls), target)).take(most)
    {
        writeln!(
            out,
            "{} end on one page, {}; unless it replaces them all, engines may take them for soft 404s\n",
            count(urls, "old URL"),
            shown(target)
        )?;
    }
    Ok(())
}

/// What became of the old URLs, counted.
pub fn tally(old_urls: &[OldUrl], total: usize) -> String {
    let counts = old_urls.iter().counts_by(|old| old.outcome);
    let of = |outcome| counts.get(&outcome).copied().unwrap_or(0);
    let redirected = of(Outcome::Redirected);
    let retired = of(Outcome::Retired);
    let unchecked = of(Outcome::NotChecked);
    let parts = [
        (total - old_urls.len(), "still listed"),
        (redirected, "redirected properly"),
        (retired, "retired"),
        (unchecked, "not checked"),
        (old_urls.len() - redirected - retired - unchecked, "to fix"),
    ];
    let parts = parts.iter().filter(|(urls, _)| *urls > 0);
    parts.map(|(urls, words)| format!("{} {words}", thousands(*urls))).join(", ")
}

/// The closing line, which says what to fix first.
pub fn conclusion(old_urls: &[OldUrl]) -> String {
    let unsound =
        grouped(old_urls).into_iter().filter(|(outcome, _)| !outcome.needs_no_fix()).collect_vec();
    let groups = unsound
        .iter()
        .flat_map(|(outcome, sections)| sections.iter().map(move |section| (*outcome, section)));
    match groups.min_by_key(|(outcome, section)| {
        (!outcome.loses_the_page(), std::cmp::Reverse(section.len()))
    }) {
        None if old_urls.is_empty() => "Every old URL is still listed".into(),
        None => "No old URL needs fixing".into(),
        Some((outcome, section)) => format!(
            "Start in {}, with the old URLs that {} ({}): {}",
            shown(section[0].section),
            words(outcome).0,
            thousands(section.len()),
            words(outcome).1
        ),
    }
}

/// By outcome and then by section, the largest first.
fn grouped<'a>(old_urls: &'a [OldUrl<'a>]) -> BTreeMap<Outcome, Vec<Vec<&'a OldUrl<'a>>>> {
    let by_section = |old_urls: Vec<&'a OldUrl>| {
        old_urls
            .into_iter()
            .into_group_map_by(|old_url| old_url.section)
            .into_values()
            .sorted_by_key(|section| (std::cmp::Reverse(section.len()), section[0].section))
            .collect()
    };
    old_urls
        .iter()
        .into_group_map_by(|old_url| old_url.outcome)
        .into_iter()
        .map(|(outcome, old_urls)| (outcome, by_section(old_urls)))
        .collect()
}

fn shown(text: &str) -> String {
    safe_at_line_start(&clip(text, 400)).into_owned()
}
