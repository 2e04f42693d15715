//! How two releases differ, for people.

use std::io::{self, Write};

use crate::release::{Difference, OldUrl, Section};
use crate::source::{clip, count, printable, thousands};

const MOST_SECTIONS: usize = 10;
const MOST_URLS: usize = 5;

/// With `fates`, what became of the removed URLs stands in place of their list.
pub fn write(
    difference: &Difference,
    old_urls: Option<&[OldUrl]>,
    shows_all: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let most = |limit| if shows_all { usize::MAX } else { limit };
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
    super::moves::write(old_urls.unwrap_or_default(), shows_all, out)?;
    let removed = if old_urls.is_some() { &[] } else { &difference.removed[..] };
    for (verb, sign, sections) in [("Removed", '-', removed), ("Added", '+', &difference.added)] {
        for Section { section, urls } in sections.iter().take(most(MOST_SECTIONS)) {
            writeln!(out, "{verb} {} in {}", count(urls.len(), "URL"), shown(section))?;
            write_some(
                urls.iter().map(|url| format!("{sign} {}", shown(url))),
                most(MOST_URLS),
                out,
            )?;
        }
        if let Some(rest @ [_, ..]) = sections.get(most(MOST_SECTIONS)..) {
            let urls = rest.iter().map(|section| section.urls.len()).sum();
            writeln!(
                out,
                "{verb} {} in {} (--show-all lists them)\n",
                count(urls, "URL"),
                count(rest.len(), "other section")
            )?;
        }
    }
    let lastmod = &difference.lastmod;
    if !lastmod.backwards.is_empty() {
        writeln!(out, "lastmod went backwards on {}", count(lastmod.backwards.len(), "URL"))?;
        let lines = lastmod.backwards.iter().map(|page| {
            format!("{}: {} to {}", shown(&page.url), shown(&page.old), shown(&page.new))
        });
        write_some(lines, most(MOST_URLS), out)?;
    }
    if lastmod.changed_everywhere {
        let (changed, compared) = (thousands(lastmod.changed), count(lastmod.compared, "URL"));
        writeln!(
            out,
            "lastmod changed on {changed} of {compared}, so it probably dates the build rather \
             than the pages\n"
        )?;
    }
    let totals = &difference.summary;
    let [new, added, removed, moved] =
        [totals.new, totals.added, totals.removed, totals.moved].map(thousands);
    writeln!(
        out,
        "{} before, {new} now: {added} added, {removed} removed, {moved} moved",
        count(totals.old, "URL")
    )?;
    old_urls.map_or(Ok(()), |old_urls| writeln!(out, "{}", super::moves::conclusion(old_urls)))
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
    crate::source::line_start(&clip(text, 300)).into_owned()
}
