//! What became of a site's old URLs, for people and for spreadsheets.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;

use super::csv::write_row;
use crate::release::{Changed, Difference, OldUrl, Outcome};
use crate::source::{clip, count, line_start, thousands};
use crate::value::url::section;

const MOST_SECTIONS: usize = 5;
const MOST_EXAMPLES: usize = 3;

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
        Outcome::Gone => ("are gone, with no redirect", "redirect each to its successor"),
        Outcome::Unlisted => {
            ("still answer, and are no longer listed", "list them again, or redirect them")
        }
        Outcome::ToHomePage => (
            "redirect to the home page, which engines may take for a soft 404",
            "redirect each to its own successor",
        ),
        Outcome::ToUnlistedPage => {
            ("end on a page that is not listed", "list those pages, or redirect to listed ones")
        }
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
            for old_url in section.iter().take(most(if outcome == Outcome::Redirected {
                1
            } else {
                MOST_EXAMPLES
            })) {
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
    Ok(())
}

/// The one line to act on.
pub fn conclusion(old_urls: &[OldUrl]) -> String {
    let unsound = grouped(old_urls)
        .into_iter()
        .filter(|(outcome, _)| *outcome != Outcome::Redirected)
        .collect_vec();
    let total: usize = unsound.iter().flat_map(|(_, sections)| sections).map(Vec::len).sum();
    let groups = unsound
        .iter()
        .flat_map(|(outcome, sections)| sections.iter().map(move |section| (*outcome, section)));
    match groups.min_by_key(|(_, section)| std::cmp::Reverse(section.len())) {
        None if old_urls.is_empty() => "Every old URL is still listed".into(),
        None => "Every old URL is still listed, or takes one permanent hop to a listed page".into(),
        Some((outcome, section)) => format!(
            "To mend: {} of {}. Start with the {} `{}` in {}: {}",
            thousands(total),
            count(old_urls.len(), "dropped URL"),
            thousands(section.len()),
            outcome.name(),
            shown(section[0].section),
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

/// A row for each URL that only one release lists, and if asked for each that changed. `dropped` are
/// the old ones, in their order.
pub fn write_csv<'a>(
    difference: &Difference,
    dropped: impl Iterator<Item = &'a str>,
    old_urls: Option<&[OldUrl]>,
    has_changes: bool,
    site_path: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let width = if old_urls.is_some() { 8 } else { 3 };
    let mut row =
        |cells: &[&str]| write_row(cells.iter().copied().pad_using(width, |_| "").take(width), out);
    row(&["url", "change", "section", "outcome", "status", "target", "hops", "reason"])?;
    let removed: foldhash::HashSet<_> =
        difference.removed.iter().flat_map(|section| &section.urls).collect();
    for (index, url) in dropped.enumerate() {
        let change = if removed.contains(&url) { "removed" } else { "moved" };
        let Some(old_url) = old_urls.map(|old_urls| &old_urls[index]) else {
            row(&[url, change, section(url, site_path)])?;
            continue;
        };
        let seen = old_url.seen.as_ref();
        let status = seen
            .and_then(|seen| seen.own().status)
            .map(|status| status.to_string())
            .unwrap_or_default();
        let target = seen.and_then(|seen| seen.target()).map_or("", |target| target.as_str());
        let hops = seen.map(|seen| seen.route(url).replace('`', "")).unwrap_or_default();
        row(&[
            url,
            change,
            old_url.section,
            old_url.outcome.name(),
            &status,
            target,
            &hops,
            old_url.reason().unwrap_or_default(),
        ])?;
    }
    if has_changes {
        for Changed { url, .. } in difference.changed {
            row(&[url, "changed", section(url, site_path)])?;
        }
    }
    difference
        .added
        .iter()
        .flat_map(|added| &added.urls)
        .try_for_each(|url| row(&[url, "added", section(url, site_path)]))
}

fn shown(text: &str) -> String {
    line_start(&clip(text, 400)).into_owned()
}
