//! How two releases differ, for people.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::moves;
use crate::release::{Changed, Difference, OldUrl, Section, What};
use crate::source::{clip, count, printable, thousands};
use itertools::Itertools;

const MOST_SECTIONS: usize = 10;
const MOST_URLS: usize = 5;
const MOST_BROKEN: usize = 20;
/// Added pages rarely need attention, so fewer sections, and fewer URLs in each, are shown.
const MOST_ADDED: usize = 3;

/// Writes the worst changes first. With `old_urls`, the outcomes of their requests replace the list
/// of removed URLs.
pub fn write(
    difference: &Difference,
    old_urls: Option<&[OldUrl]>,
    shows_all: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let most = |limit| if shows_all { usize::MAX } else { limit };
    let (broken, changed): (Vec<_>, Vec<_>) =
        difference.changed.iter().partition(|page| page.broken);
    let stopped_responding =
        |page: &&&Changed| page.before.status.is_some() && page.after.status.is_none();
    let unanswered =
        difference.summary.unanswered - broken.iter().filter(stopped_responding).count();
    write_broken(broken, most(MOST_BROKEN), out)?;
    if unanswered > 0 {
        let pages = count(unanswered, "page");
        writeln!(
            out,
            "No response came from {pages} that responded before; `urls --pages` says why\n"
        )?;
    }
    for change in &difference.moves {
        let origin =
            (change.from != change.to).then(|| format!(" from {} to {}", change.from, change.to));
        let slash = change.slash.map(|what| format!(", final slash {what}"));
        writeln!(
            out,
            "Moved {}{}{}\n",
            count(change.count, "URL"),
            printable(&origin.unwrap_or_default()),
            slash.unwrap_or_default()
        )?;
    }
    moves::write(old_urls.unwrap_or_default(), shows_all, out)?;
    if old_urls.is_none() {
        write_sections(
            ("Removed", '-'),
            &difference.removed,
            most(MOST_SECTIONS),
            most(MOST_URLS),
            out,
        )?;
    }
    write_changed("Changed", &changed, most(MOST_URLS), out)?;
    let lastmod = &difference.lastmod;
    if !lastmod.backwards.is_empty() {
        writeln!(out, "lastmod went backwards on {}", count(lastmod.backwards.len(), "URL"))?;
        let lines = lastmod.backwards.iter().map(|page| {
            format!("{}: {} to {}", shown(&page.url), shown(&page.old), shown(&page.new))
        });
        write_some(lines, most(MOST_URLS), out)?;
    }
    if lastmod.changed_everywhere {
        let changed = thousands(lastmod.changed);
        let compared = count(lastmod.compared, "URL");
        writeln!(
            out,
            "lastmod changed on {changed} of {compared}, so it probably dates the build rather \
             than the pages\n"
        )?;
    }
    write_sections(("Added", '+'), &difference.added, most(MOST_ADDED), most(MOST_ADDED), out)?;
    let totals = &difference.summary;
    let counted = |parts: &[(usize, &str)]| {
        let parts = parts.iter().filter(|(urls, _)| *urls > 0);
        parts.map(|(urls, words)| format!(", {} {words}", thousands(*urls))).join("")
    };
    let old = count(totals.old, "URL");
    let [new, added, removed] = [totals.new, totals.added, totals.removed].map(thousands);
    let changed = counted(&[(totals.changed, "changed"), (totals.broken, "of which broke")]);
    match old_urls {
        Some(old_urls) if difference.is_of_map => {
            writeln!(out, "{old} in the map: {}", moves::tally(old_urls, totals.old))?;
            writeln!(out, "{}", moves::conclusion(old_urls))
        }
        None if difference.is_of_map => writeln!(
            out,
            "{old} in the map, of which {} are no longer listed",
            thousands(totals.removed + totals.moved)
        ),
        Some(old_urls) => {
            writeln!(out, "{old} before: {}", moves::tally(old_urls, totals.old))?;
            writeln!(out, "{new} now: {added} added{changed}")?;
            writeln!(out, "{}", moves::conclusion(old_urls))
        }
        None => {
            let moved = counted(&[(totals.moved, "moved to another scheme, host or final slash")]);
            writeln!(
                out,
                "{old} before, {new} now: {added} added, {removed} removed{moved}{changed}"
            )
        }
    }
}

fn write_sections(
    (verb, sign): (&str, char),
    sections: &[Section],
    most_sections: usize,
    most_urls: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    for Section { section, urls } in sections.iter().take(most_sections) {
        writeln!(out, "{verb} {} in {}", count(urls.len(), "URL"), shown(section))?;
        write_some(urls.iter().map(|url| format!("{sign} {}", shown(url))), most_urls, out)?;
    }
    if let Some(rest @ [_, ..]) = sections.get(most_sections..) {
        let urls = rest.iter().map(|section| section.urls.len()).sum();
        let urls = count(urls, "URL");
        let sections = count(rest.len(), "other section");
        writeln!(out, "{verb} {urls} in {sections} (--show-all lists them)\n")?;
    }
    Ok(())
}

/// Groups the broken pages by reason, the most common first.
fn write_broken(pages: Vec<&Changed>, most: usize, out: &mut dyn Write) -> io::Result<()> {
    // The reason for a missing page may name its file, so such pages are grouped by status.
    let groups = pages.into_iter().into_group_map_by(|page| match page.after.status {
        Some(status @ 400..) => format!("the status is {status}"),
        _ => page.reason.clone().unwrap_or_else(|| "it cannot be indexed".into()),
    });
    let groups =
        groups.into_iter().sorted_by_key(|(reason, pages)| (Reverse(pages.len()), reason.clone()));
    for (reason, pages) in groups {
        let shared = pages.iter().map(|page| page.reason.as_ref()).all_equal_value().ok().flatten();
        write_changed(
            &format!("Broke, because {}", shown(shared.unwrap_or(&reason))),
            &pages,
            most,
            out,
        )?;
    }
    Ok(())
}

fn write_changed(
    heading: &str,
    pages: &[&Changed],
    most: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    if pages.is_empty() {
        return Ok(());
    }
    writeln!(out, "{heading}: {}", count(pages.len(), "page"))?;
    let line = |page: &&Changed| {
        let changes = page.what.iter().map(|&what| in_words(what, page)).join(", ");
        format!("{}: {changes}", shown(&page.url))
    };
    write_some(pages.iter().map(line), most, out)
}

fn in_words(what: What, page: &Changed) -> String {
    match (what, page.before.status.zip(page.after.status)) {
        (What::Status, Some((before, after))) => format!("status {before} to {after}"),
        (What::Indexable, _) if page.after.indexable == Some(true) => "now indexable".into(),
        (What::Indexable, _) if page.before.indexable.is_none() => {
            "not indexable, and not checked before".into()
        }
        (What::Indexable, _) => "no longer indexable".into(),
        _ => what.name().into(),
    }
}

fn write_some(
    lines: impl ExactSizeIterator<Item = String>,
    most: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let hidden = lines.len().saturating_sub(most);
    lines.take(most).try_for_each(|line| writeln!(out, "  {line}"))?;
    if hidden > 0 {
        writeln!(out, "  … and {} more (--show-all lists them)", thousands(hidden))?;
    }
    writeln!(out)
}

fn shown(text: &str) -> String {
    crate::source::safe_at_line_start(&clip(text, 300)).into_owned()
}
